#include "fuzz/runtime/messages.hpp"

#include "format/members.hpp"
#include "format/serialize.hpp"

namespace plumbline::fuzz {

using format::Json;

std::string write_request(const SearchRequest& request) {
  // The function, contract and seed are written as an empty result, which has a format already.
  check::Row row;
  row.target = request.target;
  row.contract = request.contract;
  return format::serialize_result({request.seed, {row}, {}, {}})
      .add("milliseconds", Json::count(request.milliseconds))
      .add("executions", Json::count(request.executions))
      .add("until_failure", Json::flag(request.until_failure))
      .add("raw_bytes", Json::flag(request.raw_bytes))
      .dump();
}

SearchRequest read_request(std::string_view line, const check::Catalog& catalog) {
  using namespace format;
  const Json object = first_object(line);
  const check::Result blank = deserialize_result(object, catalog);
  return {blank.rows.at(0).target,
          blank.rows.at(0).contract,
          blank.seed,
          count_at(object, "milliseconds"),
          count_at(object, "executions"),
          is_set(object, "until_failure"),
          is_set(object, "raw_bytes")};
}

std::string write_report(const SearchReport& report) {
  return format::serialize_result(report.result)
      .add("finished", Json::flag(report.finished))
      .dump();
}

SearchReport read_report(std::string_view line, const check::Catalog& catalog) {
  const Json object = format::first_object(line);
  return {format::deserialize_result(object, catalog), format::is_set(object, "finished")};
}

}  // namespace plumbline::fuzz
