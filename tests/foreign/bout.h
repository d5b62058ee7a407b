#pragma once

#include "tests/foreign/sample_charts.h"

namespace statewick::test {

/// Seeded inputs for a chart, and what Statewick's own machine makes of them.
///
/// A step is `{answers, send, params}` or `{answers, wait}`, and the first, with neither, is the start.
/// `answers` has what each query says from then on. A line is `{active, vars, calls, tasks, ended}`.
///
/// `tasks` has `[name, arguments..., whether this step started it]` for each running task, sorted as JSON
/// text. The step
/// `{answers, finish, succeeds}` ends the one at that place, counting round and round.
struct Bout {
    std::string name;
    Definition definition;
    Json::Array steps = {};
    Json::Array lines = {};
};

/// `Jab_swings` for `Jab.swings`.
std::string exportedName(const Definition::Field& variable);

/// It ends before the first fault, since other tools have none.
Bout boutOf(SampleChart sample, int length = 30);

/// The lines that these steps give on any chart, up to its first fault.
Json::Array playOwn(const Definition& definition, const Json::Array& steps);

/// Where the lines first depart from the bout's; empty if nowhere.
std::string departureFrom(const Bout& bout, const Json::Array& actual);

/// Prints the departure, if any, and then returns the bout's name.
/// With STATEWICK_KEEP_EXPORTS, a departing export is saved in that folder.
std::string report(const Bout& bout, const Json::Array& actual, const std::string& exported);

/// The bouts on what a format can express of some charts, and how much that is.
struct Tournament {
    Tournament(const std::vector<SampleChart>& samples, ForeignFormat format, bool heedsCaveats = true);

    std::vector<Bout> bouts;
    /// The charts that lost nothing.
    std::vector<std::string> whole;
    std::size_t transitionsKept = 0;
    std::size_t transitionsOffered = 0;
    std::size_t lines = 0;

    std::string summary() const;
};

/// More can be asked for with STATEWICK_SEEDS.
unsigned seedCount(unsigned usual);

} // namespace statewick::test
