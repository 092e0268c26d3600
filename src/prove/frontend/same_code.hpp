// Refuses a proof where clang's IR may not be the code that the subject runs.
//
// Both compilers preprocess each file, and must take the same side of every #if in the user's own
// files. They are trusted to compile correctly, and to give the system's headers one meaning. Code
// that breaks the aliasing rules, or depends on the order of evaluation, is not looked for.
#pragma once

#include "prove/frontend/program.hpp"
#include "prove/prover.hpp"

namespace plumbline::prove {

/// Throws Obstacle if the two builds may differ, and RunError if a file cannot be preprocessed.
Build require_same_code(const std::vector<exact_run::SourceFile>& sources,
                        const subjects::Words& link_flags,
                        const exact_run::BitcodeCompiler& compiler,
                        const std::function<bool()>& stopped);

/// For a file that clang did not compile. Throws Obstacle if the cause is a constant expression
/// that overflows or loses bits. That leaves no trace in the IR, so the proof's flags make it an
/// error.
void refuse_constant_overflow(const exact_run::SourceFile& source,
                              const exact_run::BitcodeCompiler& compiler,
                              const std::function<bool()>& stopped);

}  // namespace plumbline::prove
