// This process.
#pragma once

#include <filesystem>

namespace plumbline::os {

int process_id();

/// The file of the running program. Empty if the system does not tell.
std::filesystem::path own_program();

/// For this process, and those that it starts from now on. No other thread may be running.
void set_variable(const char* name, const std::string& value);

/// Programs that this one starts from now on get the same addresses in every run.
void fix_addresses();

}  // namespace plumbline::os
