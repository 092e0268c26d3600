// Reads the operations that a subject defines in its greeting. The form is private to our SDKs:
//
//     "defines":[{"name":"pull","summary":"The points, pulled toward a center.",
//                 "in":[{"name":"points","role":"point","shape":[[0,100],3]},
//                       {"name":"center","role":"point","shape":[3]},
//                       {"name":"t","role":"parameter","range":[0,1]}],
//                 "out":[{"name":"moved","role":"point","shape":[[0,100],3]}]}]
//
// A `shape` has a size for each level of arrays. The first may be a list's, as [MIN,MAX].
// A list of 2D points with "polygon":true is a simple polygon.
#pragma once

#include "check/model/operation.hpp"
#include "format/json.hpp"

namespace plumbline::subjects {

/// Throws InputError, with the field and the cause.
check::Operation operation_in(const format::Json& definition);

/// It does nothing if the catalog has this very definition, as it will when a subject is started
/// again. Throws InputError, with the operation, the field and the cause.
void add_definition(check::Catalog& catalog, const format::Json& definition);

/// The catalog's defined operations, as a shard hands them to `merge`.
format::Json write_definitions(const check::Catalog& catalog);

/// Reads what write_definitions wrote, and adds those that the catalog lacks. They are enough to
/// read a shard's result, but have no oracle to judge a case by. Throws InputError.
void add_written_definitions(check::Catalog& catalog, std::span<const format::Json> written);

}  // namespace plumbline::subjects
