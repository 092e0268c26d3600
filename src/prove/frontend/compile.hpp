// Compiles a subject's source files to unoptimised bitcode, and reads that through the exporter.
#pragma once

#include "prove/frontend/program.hpp"
#include "prove/prover.hpp"

namespace plumbline::prove {

/// Throws Obstacle if clang may read other code than the subject's own compiler did, and RunError
/// if clang or LLVM is missing or fails.
Program program_of(const exact_run::BuildRecipe& recipe, Prover::Built built,
                   const std::function<bool()>& stopped);

}  // namespace plumbline::prove
