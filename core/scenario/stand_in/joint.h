#pragma once

#include "core/scenario/stand_in/formula.h"
#include "core/scenario/stand_in/partnership.h"

namespace statewick::inline analysis {

/// What takes the game's place in a run.
struct StandInPlan {
    /// Expressions for how a task goes.
    struct Task {
        std::string name;
        std::string takes;
        std::string fails = {};
    };

    /// Null if there is no chart for it.
    std::shared_ptr<const Program> game = {};
    std::vector<Task> tasks = {};
    /// Where its chart is from, and what a sweep has changed in that.
    std::string path = {};
    Json::Object values = {};
};

/// A stand-in, joined to one chart.
struct Joint {
    struct Task {
        Formula takes;
        Formula fails;
    };
    /// A task that has one stays without a timing.
    struct Mistake {
        std::string task;
        const char* key;
        CodeError error;
    };

    /// The chart's names in the stand-in, and the stand-in's in the chart.
    Partnership ofChart;
    Partnership ofGame;
    /// By the chart's game calls.
    std::vector<std::optional<Task>> tasks = {};
    std::vector<Mistake> mistakes = {};
    bool chartNeedsFrames = false;
    bool gameNeedsFrames = false;
    bool asksForElapsed = false;
};

Joint jointOf(const StandInPlan& plan, const Program& chart);

/// What comes of a game call that has no partner, or of a task that has no timing.
std::string whatComesOfLone(const Definition::HostFunction& function);
/// A sentence for each such name of a chart and of its stand-in.
std::vector<std::string> loneNamesOf(const Joint& joint, const Definition& chart, const Definition* game);

} // namespace statewick::inline analysis
