#pragma once

#include "core/world/world_check.h"
#include "tests/support/scratch_files.h"

namespace statewick::test {

/// What a scenario made of a world.
struct WorldTranscript {
    /// Each as `line: message`, and last a line that could not be understood.
    std::string failures;
    std::string warnings;
    /// The lines of `run --json`, the log, and what `list` and `grid` showed.
    std::string json;
    std::string log;
    std::string printed;
};

WorldTranscript playWorld(const std::shared_ptr<const WorldPlan>& plan, const std::string& scenario,
                          int threads = 1, bool logs = true);

/// A world and its charts in a folder of their own. Backticks stand for double quotes.
class ScratchWorld {
public:
    /// `members` are those of the chart's top-level object, without the version. The chart may use all of the
    /// world's functions, and the template has its name.
    ScratchWorld& addTemplate(const std::string& name, const std::string& members);

    /// `agents` are the items of that list.
    Result<CheckedWorld> check(const std::string& agents,
                               const std::string& grid = "`width`: 10, `height`: 10") const;
    /// Each as `code: where: message`, without the hints about what is unused and the warnings of charts.
    std::string problems(const std::string& agents) const;
    /// Aborts if the world has errors.
    WorldTranscript play(const std::string& agents, const std::string& scenario) const;

    QTemporaryDir folder;
    /// The members of `templates`.
    std::vector<std::string> templates;
};

} // namespace statewick::test
