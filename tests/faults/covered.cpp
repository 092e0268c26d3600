// The default audit and the regression cases, on a copy of our math that counts its lines.
// coverage.py runs it.

#include <iostream>

#include "engine/audit.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"

int main(int argc, char** argv) try {
  using namespace plumbline;
  subjects::InProcess single = subjects::ours(properties::catalog());
  subjects::InProcess batch = subjects::batch_calls(properties::catalog());
  const std::array tested_subjects{engine::TestedSubject{&single, {}},
                                   engine::TestedSubject{&batch, {}}};

  // The counters are not atomic.
  engine::AuditOptions options;
  options.jobs = 1;
  std::size_t findings = engine::audit(tested_subjects, options).findings.size();
  for (const char* path : std::span(argv + 1, argv + argc)) {
    format::CaseReader reader(path, properties::catalog());
    findings += engine::audit(
                    tested_subjects, [&] { return reader.next(); }, options)
                    .findings.size();
  }
  return findings == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
