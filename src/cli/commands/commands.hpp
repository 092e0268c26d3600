// The commands. Each has a file in this folder, and most take these steps:
//
//  1. Check the arguments, the output files and the baseline, before anything is compiled.
//  2. With --hosts, hand the run to other machines (hosts.hpp).
//  3. Open the subjects (subjects.hpp), and do the work.
//  4. Compare with the baseline (baselines.hpp).
//  5. Add the causes of findings (finish.hpp), and write the reports (output.hpp).
//
// A command throws InputError for exit status 2, and RunError for 3.
#pragma once

#include "cli/arguments.hpp"

namespace plumbline::cli {

ExitStatus audit(const Arguments& given);
ExitStatus check_equiv(const Arguments& given);
ExitStatus check_rig(const Arguments& given);
ExitStatus eval(const Arguments& given);
ExitStatus fuzz_subjects(const Arguments& given);
ExitStatus generate(const Arguments& given);
ExitStatus list_ops(const Arguments& given);
ExitStatus merge(const Arguments& arguments);
ExitStatus report_again(const Arguments& arguments);
ExitStatus scan_headers(const Arguments& given);

}  // namespace plumbline::cli
