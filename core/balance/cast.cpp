#include "core/balance/cast.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/check/machine_file.h"
#include "core/files/read_file.h"

#include <algorithm>
#include <set>

namespace statewick::inline balancing {
namespace {

class CastLoader {
public:
    CastLoader(const BalanceFile& file, const OpenChartFiles& openCharts, std::vector<Problem>& problems)
        : m_file(file), m_openCharts(openCharts), m_problems(problems) {}

    Cast load() {
        const std::string subject = m_file.pathOf("chart");
        if (subject.empty()) {
            report("chart", phrase("nothing is named; choose a chart or a world"));
        } else if (isWorldFile(subject)) {
            loadWorldAt(subject);
        } else if (std::optional<Cast::Member> chart = loadChart("chart", "")) {
            m_cast.tested.push_back(std::move(*chart));
        }
        if (!m_file.pathOf("game").empty()) {
            m_cast.game = loadChart("game", "game");
        }
        return std::move(m_cast);
    }

private:
    void report(const char* key, std::string message) {
        m_problems.push_back(balanceProblem(m_file, ProblemCode::BadStructure, key, std::move(message),
                                            m_file[key].offset(), key));
    }

    void reportUnreadable(const char* key, const Error& error) {
        const std::string written = quote(m_file[key].text());
        report(key, error.position == Position() ? phrase("{} cannot be read: {}", written, error.message)
                                                 : phrase("{} cannot be read, at line {}: {}", written,
                                                          error.position.line, error.message));
    }

    /// Returns whether there are any.
    bool keepErrors(const std::vector<Problem>& problems) {
        const std::size_t before = m_problems.size();
        for (const Problem& problem : problems) {
            if (problem.severity() == Severity::Error) {
                m_problems.push_back(problem);
                m_problems.back().isInOwnFile = false;
            }
        }
        return m_problems.size() > before;
    }

    std::optional<ChartFile> chartFileAt(const std::string& path) const {
        if (const auto open = m_openCharts.find(canonicalPath(path)); open != m_openCharts.end()) {
            return open->second;
        }
        Result<ChartFile> read = readChartFile(path);
        return read ? std::optional(std::move(*read)) : std::nullopt;
    }

    std::optional<Cast::Member> loadChart(const char* key, std::string name) {
        const std::string path = m_file.pathOf(key);
        m_cast.sources.push_back(path);
        if (isWorldFile(path) || isBalanceFile(path)) {
            report(key, phrase("{} is no chart; name one", quote(m_file[key].text())));
            return std::nullopt;
        }
        std::optional<ChartFile> written = chartFileAt(path);
        Result<MachineFile> chart = written ? machineFileOf(*written) : loadMachineFile(path);
        if (!chart) {
            reportUnreadable(key, chart.error());
            return std::nullopt;
        }
        m_cast.sources.insert(m_cast.sources.end(), chart->sources.begin(), chart->sources.end());
        if (chart->definition) {
            return Cast::Member{std::move(name), path,
                                std::make_shared<const Program>(std::move(*chart->definition)),
                                std::move(written)};
        }
        if (!keepErrors(chart->problems)) {
            report(key, phrase("{} is a module, with no states to run; name a chart that uses it",
                               quote(m_file[key].text())));
        }
        return std::nullopt;
    }

    void loadWorldAt(const std::string& path) {
        m_cast.sources.push_back(path);
        const Result<WorldFile> file = readWorldFile(path);
        if (!file) {
            return reportUnreadable("chart", file.error());
        }
        const CheckedWorld world = checkWorld(*file, m_openCharts);
        m_cast.sources.insert(m_cast.sources.end(), world.sources.begin(), world.sources.end());
        if (keepErrors(world.problems) || !world.plan) {
            return;
        }
        if (world.plan->agentCount() == 0 || world.plan->agentCount() > bounds::agentsInTheEditor) {
            return report("chart", phrase("a balance needs a world of 1 to 20,000 agents, and this has {}",
                                          withThousands(world.plan->agentCount())));
        }
        m_cast.world = world.plan;
        m_cast.worldText = toText(file->json);
        for (const AgentTemplate& each : world.plan->templates) {
            m_cast.tested.push_back({each.name, each.path, each.program, chartFileAt(each.path)});
        }
    }

    const BalanceFile& m_file;
    const OpenChartFiles& m_openCharts;
    std::vector<Problem>& m_problems;
    Cast m_cast;
};

/// Those of one chart, by their bare names. A copy's `with` has the last word, so it is not among them.
std::vector<Sweepable> sweepablesOfChart(const Definition& definition, std::size_t member) {
    std::vector<Sweepable> found;
    for (const Definition::Constant& constant : definition.constants) {
        if (constant.name.find('.') == std::string::npos) {
            found.push_back({constant.name, constant.name, {member}, constant, constant.isList});
        }
    }
    for (const Definition::Field& variable : definition.variables) {
        if (variable.name.find('.') == std::string::npos) {
            found.push_back({variable.name, variable.name, {member}, variable, false, false});
        }
    }
    return found;
}

} // namespace

Cast loadCast(const BalanceFile& file, const OpenChartFiles& openCharts, std::vector<Problem>& problems) {
    return CastLoader(file, openCharts, problems).load();
}

std::vector<const Cast::Member*> membersOf(const Cast& cast) {
    std::vector<const Cast::Member*> members(cast.tested.size());
    std::ranges::transform(cast.tested, members.begin(), [](const Cast::Member& member) { return &member; });
    if (cast.game) {
        members.push_back(&*cast.game);
    }
    return members;
}

std::vector<Sweepable> sweepablesOf(const Cast& cast) {
    const std::vector<const Cast::Member*> members = membersOf(cast);
    std::vector<Sweepable> bare;
    std::vector<Sweepable> qualified;
    std::map<std::string, std::size_t> positions;
    for (std::size_t member = 0; member < members.size(); ++member) {
        for (Sweepable& each : sweepablesOfChart(members[member]->program->definition(), member)) {
            if (member < cast.tested.size()) {
                const auto [known, isNew] = positions.try_emplace(each.name, bare.size());
                isNew ? bare.push_back(each) : bare[known->second].members.push_back(member);
            }
            if (!members[member]->name.empty()) {
                each.name.insert(0, members[member]->name + '.');
                qualified.push_back(std::move(each));
            }
        }
    }
    std::ranges::move(qualified, std::back_inserter(bare));
    return bare;
}

std::vector<std::string> variantsOf(const Cast& cast) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const Cast::Member& member : cast.tested) {
        for (const Definition::Variant& variant : member.program->definition().variants) {
            if (seen.insert(variant.name).second) {
                names.push_back(variant.name);
            }
        }
    }
    return names;
}

std::vector<Definition::HostFunction> tasksOf(const Cast& cast) {
    std::vector<Definition::HostFunction> tasks;
    std::set<std::string> seen;
    for (const Cast::Member& member : cast.tested) {
        std::ranges::copy_if(
            member.program->definition().host, std::back_inserter(tasks),
            [&seen](const auto& function) { return function.isTask && seen.insert(function.name).second; });
    }
    return tasks;
}

Problem balanceProblem(const BalanceFile& file, ProblemCode code, std::string where, std::string message,
                       std::size_t offset, std::string key, int item) {
    Problem problem;
    problem.code = code;
    problem.where = std::move(where);
    problem.message = std::move(message);
    problem.place = {{}, std::move(key), item};
    problem.file = file.path;
    problem.position = positionAt(file.text, std::min(offset, file.text.size()));
    return problem;
}

} // namespace statewick::inline balancing
