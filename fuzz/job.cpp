#include "fuzz/job.hpp"

#include "format/members.hpp"
#include "format/state.hpp"

namespace plumbline::fuzz {

using format::Json;

std::string write_job(const Job& job) {
  // It travels as the result that it is to fill.
  check::Row row;
  row.target = job.target;
  row.contract = job.contract;
  return format::write_state({job.seed, {row}, {}, {}})
      .add("milliseconds", Json::count(job.milliseconds))
      .add("executions", Json::count(job.executions))
      .add("until_failure", Json::flag(job.until_failure))
      .add("raw_bytes", Json::flag(job.raw_bytes))
      .dump();
}

Job read_job(std::string_view line, const check::Catalog& catalog) {
  using namespace format;
  const Json object = first_object(line);
  const check::Result blank = read_state(object, catalog);
  return {blank.rows.at(0).target,
          blank.rows.at(0).contract,
          blank.seed,
          count_at(object, "milliseconds"),
          count_at(object, "executions"),
          is_set(object, "until_failure"),
          is_set(object, "raw_bytes")};
}

std::string write_report(const Report& report) {
  return format::write_state(report.result).add("finished", Json::flag(report.finished)).dump();
}

Report read_report(std::string_view line, const check::Catalog& catalog) {
  const Json object = format::first_object(line);
  return {format::read_state(object, catalog), format::is_set(object, "finished")};
}

}  // namespace plumbline::fuzz
