#pragma once

#include "core/balance/balance_file.h"
#include "core/balance/balance_plan.h"
#include "core/expr/enumerations.h"
#include "core/world/world_check.h"

namespace statewick::inline balancing {

/// The charts that a balance plays, as their files have them.
struct Cast {
    struct Member {
        /// A template's name, "game" for the stand-in, or "" for a chart that runs alone.
        std::string name;
        std::string path;
        std::shared_ptr<const Program> program;
        /// Absent for an export.
        std::optional<ChartFile> file = {};
    };

    /// The chart, or each template of the world. Empty if one of them cannot run.
    std::vector<Member> tested;
    std::optional<Member> game;
    /// Null for a chart.
    std::shared_ptr<const WorldPlan> world;
    std::string worldText;
    /// Every file that was read or sought.
    std::vector<std::string> sources;
};

/// A constant or a variable that a sweep can give values.
struct Sweepable {
    /// As a sweep spells it.
    std::string name;
    /// Its own name, in each chart that it is meant for. The stand-in comes after those tested.
    std::string declared;
    std::vector<std::size_t> members;
    ValueType type = Type::Int;
    bool isList = false;
    bool isConstant = true;
};

/// Adds the errors that keep a chart from running to `problems`.
Cast loadCast(const BalanceFile& file, const OpenChartFiles& openCharts, std::vector<Problem>& problems);
/// The tested ones, and then the stand-in.
std::vector<const Cast::Member*> membersOf(const Cast& cast);
/// Each name by itself, for all tested charts that have it; and after a template's name or `game.`.
std::vector<Sweepable> sweepablesOf(const Cast& cast);
std::vector<std::string> variantsOf(const Cast& cast);
/// Each name once.
std::vector<Definition::HostFunction> tasksOf(const Cast& cast);

/// A problem in the balance's own file. `key` and `item` say which field of the form it is about.
Problem balanceProblem(const BalanceFile& file, ProblemCode code, std::string where, std::string message,
                       std::size_t offset, std::string key, int item = 0);

} // namespace statewick::inline balancing
