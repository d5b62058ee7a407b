#pragma once

#include "core/debug/debug_session.h"

#include <random>

namespace statewick::test {

/// A RandomChart, and on top of it timers, ticks, delayed sends, queries, luck, tasks, cooldowns, resumes and
/// every type of value. Most have the variant `hard`. States are called S1, S2 and so on, and charts of
/// different seeds share many ids.
std::shared_ptr<const Program> livelyProgram(unsigned seed);
/// Its chart, as chartOf() takes it.
std::string livelyMembers(unsigned seed);

/// Something that a designer might do next.
Input randomInput(const Machine& machine, std::mt19937& random);

/// The log, as the command line prints it.
std::vector<std::string> rowTexts(const Journal& journal);

} // namespace statewick::test
