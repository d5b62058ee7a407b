#pragma once

#include "core/world/world_stand_in.h"

namespace statewick::inline balancing {

/// The chart or the world, and its stand-in, with one combination of the sweep's values.
struct Setup {
    /// By the sweep's names.
    Json::Object values = {};
    /// Those of them that are the chart's own, if it is no world.
    Json::Object chartValues = {};
    /// Exactly one of these is null.
    std::shared_ptr<const Program> chart = {};
    std::shared_ptr<const WorldPlan> world = {};
    std::shared_ptr<const StandInPlan> standIn = {};
};

struct Measure {
    std::string name;
    Formula formula;
};

/// One combination of a variant and the sweep's values, ready to run.
struct BalanceCase {
    /// Empty for the chart itself.
    std::string variant;
    /// In that variant.
    Setup setup;
    /// One for a chart, or one for each template.
    std::shared_ptr<const WorldJoints> joints = {};
    std::optional<Formula> until = {};
    /// Without `time`.
    std::vector<Measure> measures = {};
    std::int64_t limit = 0;

    /// The chart, or each template's.
    std::vector<const Definition*> charts() const;
    /// "rookie, power 2". Empty if there is neither a variant nor a sweep.
    std::string label() const;
};

/// A correct balance, with its charts compiled. It never changes, so any number of threads share one.
struct BalancePlan {
    /// By variant, and then by the sweep's values, of which the last changes first.
    std::vector<BalanceCase> cases;
    /// The names and lists of values, as the file has them.
    Json::Object sweep;
    int runs = 0;
    int seed = 0;

    // The measure 0 is `time`.
    std::size_t measureCount() const { return cases.front().measures.size() + 1; }
    std::string nameOfMeasure(std::size_t measure) const;
    Type typeOfMeasure(std::size_t measure) const {
        return measure == 0 ? Type::Int : cases.front().measures[measure - 1].formula.tree.type;
    }

    int variantCount() const;
    /// The seed of a run. It is the same in each case, so that their luck is too.
    std::int32_t seedOfRun(int run) const { return derivedSeed(static_cast<std::uint64_t>(seed), run); }
};

/// A swept value, for a person to read.
std::string sweptText(const Json& value);

} // namespace statewick::inline balancing
