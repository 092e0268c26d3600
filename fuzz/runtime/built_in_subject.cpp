// Serves or searches a built-in subject, such as our math. A search calls it directly, so its
// relations are checked too.

#include <plumbline/sdk/server.hpp>

#include "fuzz/runtime/entry.hpp"
#include "properties/catalog.hpp"
#include "subjects/process/records.hpp"

namespace plumbline::fuzz {
namespace {

std::optional<std::string> answer_of(check::Subject& subject, const check::Target& target,
                                     std::string_view record) {
  const std::optional<check::Record> in =
      subjects::RecordCodec{target.op->inputs, target.type}.read(record);
  if (!in) {
    return std::nullopt;
  }

  const check::Reply reply = subject.run_one(target, *in);
  if (reply.status == check::Reply::Status::declined) {
    sdk::declined = reply.message;
  }
  return subjects::RecordCodec{target.op->outputs, target.type}.write(reply.out);
}

}  // namespace

int serve_or_search(std::unique_ptr<check::Subject> subject) {
  sdk::claim_channel();
  if (sdk::is_searching()) {
    search_in(std::move(subject), properties::catalog(), sdk::channel().replies);
    return 0;
  }

  sdk::Server server(subject->info().name);
  for (const check::Target& target : subject->info().targets) {
    server.add(target.op->name, target.function, target.type,
               [&](std::string_view record) { return answer_of(*subject, target, record); });
  }
  return server.serve();
}

}  // namespace plumbline::fuzz
