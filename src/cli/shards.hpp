// A shard's JSON result is an ordinary one with a member `shard`, which says what run it is a part
// of and holds what `merge` needs. For an operation that a subject defines, that includes its
// definition, since `merge` starts no program.
//
// To give a command shards:
//  1. In grammar.cpp, give it the options of `running`. Do only the work of `shard_of(arguments)`.
//     End with `report_result` or `finish_run` as usual: they write the member `shard`.
//  2. Shards of one run must agree in the command, the version, the seed, the subjects and every
//     option that `is_local` does not name. Put anything else into Supplement::identity. A
//     subject's own file is hashed, but a change in a header or a program goes unseen.
//  3. `merge` then sums the rows and joins the findings (engine/shard.hpp). If the command adds
//     members of its own to the JSON result, it joins them itself, as `report_merged_equiv` does.
//  4. For --hosts, check the arguments and return `run_on_hosts` (hosts.hpp).
#pragma once

#include "cli/output.hpp"
#include "format/members.hpp"

namespace plumbline::cli {

/// Whether an option only says where or how a run is done, and so may differ between its shards.
bool is_local(std::string_view option);

/// The member `shard`.
format::Json shard_json(const check::Result& result, const Arguments& arguments,
                        const Supplement& supplement);

/// A JSON result that has been read, and the name by which messages call it.
struct ResultFile {
  std::string name;
  format::Json json;

  /// Throws InputError if the result is no shard.
  [[nodiscard]] const format::Json& shard() const { return format::member(json, "shard"); }
};

/// "-" is standard input. Throws InputError if it is no result.
ResultFile read_result(const std::string& path);

/// Sorts the shards by their number. Throws InputError if one is no shard, is repeated or is of
/// another run, and RunError if one is missing or was interrupted.
void check_shards(std::vector<ResultFile>& shards);

}  // namespace plumbline::cli
