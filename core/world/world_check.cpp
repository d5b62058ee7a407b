#include "core/world/world_check.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/check/machine_file.h"
#include "core/expr/suggest.h"
#include "core/files/read_file.h"
#include "core/world/template_check.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace statewick::inline worlds {
namespace {

class WorldChecker {
public:
    WorldChecker(const WorldFile& file, const OpenChartFiles& openCharts)
        : m_file(file), m_openCharts(openCharts), m_lines(file.text) {
        m_plan.grid = file.grid;
    }

    CheckedWorld check() {
        std::ranges::for_each(m_file.templates,
                              [this](const WorldFile::Template& each) { loadTemplate(each); });
        std::ranges::for_each(m_file.agents, [this](const WorldFile::Agents& entry) { claimNames(entry); });
        std::ranges::for_each(m_file.agents, [this](const WorldFile::Agents& entry) { addGroup(entry); });
        // With a template missing, all that refers to it would be reported too.
        if (m_plan.templates.size() == m_file.templates.size()) {
            for (const TemplateProblem& found : findTemplateProblems(m_plan)) {
                const WorldFile::Template& written = m_file.templates[found.templateIndex];
                report(found.code, written, found.message);
            }
        }
        for (const Json::Member& member : m_file.unknown) {
            report(ProblemCode::UnknownKey, phrase("the world"),
                   m_file.formatVersion == 1 && member.key == "variant"
                       ? phrase("'variant' means nothing in format 1; set 'statewickWorld' to 2")
                       : phrase("unknown key {}; check its spelling, or remove it", quote(member.key)),
                   member.keyOffset);
        }
        std::ranges::stable_sort(m_problems, {}, &Problem::severity);
        CheckedWorld checked{nullptr, std::move(m_problems), {}, std::move(m_sources)};
        for (const AgentTemplate& each : m_plan.templates) {
            checked.programs.emplace(each.name, each.program);
        }
        if (checked.problems.empty() || checked.problems.front().severity() != Severity::Error) {
            m_plan.markIndexedTemplates();
            checked.plan = std::make_shared<WorldPlan>(std::move(m_plan));
        }
        return checked;
    }

private:
    void report(ProblemCode code, std::string where, std::string message, std::size_t offset) {
        Problem& problem = m_problems.emplace_back();
        problem.code = code;
        problem.where = std::move(where);
        problem.message = std::move(message);
        problem.file = m_file.path;
        problem.position = m_lines.at(offset);
    }

    void report(ProblemCode code, const WorldFile::Agents& entry, std::string message, std::size_t offset) {
        report(code, phrase("agent {}", entry.name), std::move(message), offset);
        m_problems.back().place = {{}, "agents", static_cast<int>(&entry - m_file.agents.data())};
    }

    void report(ProblemCode code, const WorldFile::Template& written, std::string message) {
        report(code, phrase("template {}", written.name), std::move(message), written.offset);
        m_problems.back().place = {{}, "templates", static_cast<int>(&written - m_file.templates.data())};
    }

    void loadTemplate(const WorldFile::Template& written) {
        const std::string path = pathBeside(m_file.path, written.path);
        const auto [known, isNew] = m_programs.try_emplace(canonicalPath(path));
        if (isNew) {
            known->second = compile(written, path);
        }
        if (known->second) {
            m_plan.templates.emplace_back(written.name, path, known->second);
        }
    }

    std::shared_ptr<const Program> compile(const WorldFile::Template& written, const std::string& path) {
        const auto openCharts = m_openCharts.find(canonicalPath(path));
        Result<MachineFile> chart =
            openCharts == m_openCharts.end() ? loadMachineFile(path) : machineFileOf(openCharts->second);
        if (!chart) {
            const Error& error = chart.error();
            report(ProblemCode::BadStructure, written,
                   error.position == Position()
                       ? phrase("its chart {} cannot be read: {}", quote(written.path), error.message)
                       : phrase("its chart {} cannot be read, at line {}: {}", quote(written.path),
                                error.position.line, error.message));
            m_sources.push_back(path);
            return nullptr;
        }
        m_sources.insert(m_sources.end(), chart->sources.begin(), chart->sources.end());
        // Charts that use one module would each report its problems.
        for (const Problem& problem : chart->problems) {
            if (m_reported
                    .insert(Error{problem.message, problem.position, canonicalPath(problem.file)}.toString())
                    .second) {
                m_problems.push_back(problem);
            }
        }
        if (chart->definition) {
            return std::make_shared<Program>(std::move(*chart->definition));
        }
        if (std::ranges::count(chart->problems, Severity::Error, &Problem::severity) == 0) {
            report(ProblemCode::BadStructure, written,
                   phrase("{} is a module, with no states to run; name a chart that uses it",
                          quote(written.path)));
        }
        return nullptr;
    }

    void claimNames(const WorldFile::Agents& entry) {
        const std::size_t offset = entry.json.find("name")->offset();
        if (trimmed(entry.name).empty()) {
            return report(ProblemCode::BadStructure, entry, phrase("an agent needs a name; give it one"),
                          offset);
        }
        std::optional<std::string> taken;
        for (const std::string& name : entry.names()) {
            if (!m_names.insert(name).second && !taken) {
                taken = name;
            }
        }
        if (taken) {
            report(ProblemCode::DuplicateName, entry,
                   phrase("another agent is called {} too; rename one", quote(*taken)), offset);
        }
    }

    void addGroup(const WorldFile::Agents& entry) {
        if (entry.at && !m_plan.grid.contains(*entry.at)) {
            report(ProblemCode::BadStructure, entry,
                   phrase("the cell [{}, {}] is off the grid; choose one from [0, 0] to [{}, {}]",
                          entry.at->x, entry.at->y, m_plan.grid.width - 1, m_plan.grid.height - 1),
                   entry.json.find("at")->offset());
        }
        const int index = m_plan.findTemplate(entry.templateName);
        if (m_file.findTemplate(entry.templateName) < 0) {
            report(ProblemCode::UnknownName, entry, m_plan.unknownTemplateMessage(entry.templateName),
                   entry.json.find("template")->offset());
        }
        if (index < 0) {
            return;
        }
        AgentGroup group{entry.names(), index, entry.at, {}, entry.tickOffset, entry.variant};
        if (!entry.variant.empty()) {
            if (const auto variant = m_plan.templates[index].program->variant(entry.variant); !variant) {
                report(ProblemCode::UnknownName, entry, variant.error().message,
                       entry.json.find("variant")->offset());
            }
        }
        for (const Json::Member& member : entry.setup) {
            if (std::optional<Value> value = setupValue(entry, member, *m_plan.templates[index].program)) {
                group.setup.emplace_back(member.key, std::move(*value));
            }
        }
        if (entry.tickOffset > 0 && m_plan.templates[index].definition().tickEvery == 0) {
            report(ProblemCode::Surprise, entry,
                   phrase("'tickOffset' does nothing, because the chart has no 'tickEvery'; give it one"),
                   entry.json.find("tickOffset")->offset());
        }
        m_plan.groups.push_back(std::move(group));
    }

    std::optional<Value> setupValue(const WorldFile::Agents& entry, const Json::Member& member,
                                    const Program& program) {
        const std::vector<Definition::Field>& variables = program.definition().variables;
        const int index = program.findVariable(member.key);
        if (index < 0) {
            Suggestion suggestion(member.key);
            for (const Definition::Field& variable : variables) {
                suggestion.consider(variable.name);
            }
            report(ProblemCode::UnknownName, entry,
                   phrase("unknown variable {}; {}", quote(member.key),
                          suggestion.advice(phrase("declare it in the chart"))),
                   member.keyOffset);
            return std::nullopt;
        }
        const Definition::Field& variable = variables[index];
        const std::size_t offset = member.value.offset();
        std::optional<Value> value = valueFromJson(member.value, variable.type);
        if (const Definition& definition = program.definition();
            variable.enumeration >= 0 && !(value && definition.admits(variable, *value))) {
            report(ProblemCode::Type, entry,
                   phrase("{} cannot start as {}; give it one of {}", quote(member.key),
                          quote(value ? std::string(value->text()) : toText(member.value)),
                          definition.enums[variable.enumeration].listOfValues()),
                   offset);
        } else if (!value) {
            report(ProblemCode::Type, entry,
                   phrase("{} cannot start as {}; give it {}", quote(member.key), quote(toText(member.value)),
                          withArticle(variable.type)),
                   offset);
        } else if (variable.type == Type::Agent && !value->isNobody() &&
                   !m_names.contains(member.value.text())) {
            report(ProblemCode::UnknownName, entry,
                   phrase("unknown agent {}; name one of this world, or write null", quote(value->text())),
                   offset);
        } else if (const Value clamped = variable.clamped(*value); clamped != *value) {
            report(ProblemCode::Surprise, entry,
                   phrase("{} starts as {}, the nearest in its range; write that, or widen the range",
                          quote(member.key), toLiteral(clamped)),
                   offset);
        }
        return value;
    }

    const WorldFile& m_file;
    const OpenChartFiles& m_openCharts;
    LineIndex m_lines;
    WorldPlan m_plan;
    std::vector<Problem> m_problems;
    /// By canonical path. Null for a chart that cannot run.
    std::map<std::string, std::shared_ptr<const Program>> m_programs;
    std::vector<std::string> m_sources;
    std::set<std::string> m_reported;
    std::unordered_set<std::string> m_names;
};

} // namespace

CheckedWorld checkWorld(const WorldFile& file, const OpenChartFiles& openCharts) {
    return WorldChecker(file, openCharts).check();
}

Result<CheckedWorld> loadWorld(const std::string& path) {
    const Result<WorldFile> file = readWorldFile(path);
    return file ? Result<CheckedWorld>(checkWorld(*file)) : file.error();
}

} // namespace statewick::inline worlds
