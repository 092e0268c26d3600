// Our math and the textbook. A search calls them directly, so their relations are checked too.

#include <plumbline/sdk/server.hpp>

#include "fuzz/runtime/entry.hpp"

namespace plumbline::fuzz {

int serve_or_search(std::unique_ptr<check::Subject> subject) {
  const sdk::ChannelClaim claim;
  if (sdk::is_searching()) {
    search_in(std::move(subject), sdk::replies);
    return 0;
  }

  sdk::Server server(subject->info().name);
  for (const check::Target& target : subject->info().targets) {
    server.add(target.op->name, target.function, target.type, [&](const check::Record& in) {
      check::Reply reply = subject->run_one(target, in);
      if (reply.status == check::Reply::Status::declined) {
        sdk::declined = reply.message;
      }
      return std::move(reply.out);
    });
  }
  return server.serve();
}

}  // namespace plumbline::fuzz
