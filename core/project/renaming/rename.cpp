#include "core/project/renaming/rename.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/compare/behaviour/behaviour.h"
#include "core/compare/differences.h"
#include "core/compare/record_words.h"
#include "core/compile/compile.h"
#include "core/expr/scope.h"
#include "core/project/renaming/chart_renaming.h"
#include "core/project/renaming/name_changes.h"
#include "core/project/renaming/script_renaming.h"

#include <algorithm>

namespace statewick::inline projects {
namespace {

/// A rename in the charts, and then in the files that name the charts.
class RenamePlanner {
public:
    RenamePlanner(const Project& project, const Renamed& renamed, const std::string& name, bool judges)
        : m_project(project), m_renamed(renamed), m_name(name), m_judges(judges) {}

    Result<ProjectEdit> plan() {
        for (const ProjectFile* file : m_project.files()) {
            if (m_judges && file->unreadable &&
                (file->text.empty() || file->text.find(m_renamed.name()) != std::string::npos)) {
                return Error{
                    phrase("this file may use the name, and cannot be read: {}", file->unreadable->message),
                    file->unreadable->position, file->path};
            }
        }
        Result<EditedCharts> charts = renameInCharts(m_project, m_renamed, m_name, m_judges);
        if (!charts) {
            return charts.error();
        }
        m_charts = std::move(*charts);
        ProjectEdit edit;
        for (const auto& [file, chart] : m_charts) {
            edit.setChart(*file, chart);
            for (const ProjectFile* machine : m_project.withUsers(*file)) {
                if (const std::optional<Error> refusal =
                        m_changes.contains(machine) ? std::nullopt : compare(*machine);
                    refusal && m_judges) {
                    return *refusal;
                }
            }
        }
        for (const ProjectFile* file : m_project.files()) {
            if (file->kind == FileKind::Chart || file->unreadable) {
                continue;
            }
            const Result<std::string> text = renameInScript(m_project, *file, m_changes);
            if (!text && m_judges) {
                return text.error();
            }
            edit.setText(*file, text ? *text : file->text);
        }
        std::ranges::stable_sort(edit.places, {}, &ProjectPlace::path);
        return edit;
    }

private:
    /// Notes what the names of a machine turn into. Returns why the rename would harm it, if it would.
    std::optional<Error> compare(const ProjectFile& machine) {
        Compilation before = compileInProject(m_project, machine);
        Compilation after = compileInProject(m_project, machine, m_charts);
        const auto countOf = [](const Compilation& compiled, ProblemCode code) {
            return std::ranges::count(compiled.problems, code, &Problem::code);
        };
        std::optional<Error> refusal;
        for (const Problem& problem : after.problems) {
            if (!refusal && problem.severity() == Severity::Error &&
                countOf(after, problem.code) > countOf(before, problem.code)) {
                refusal = Error{phrase("with that name, this chart would have an error in {}: {}",
                                       problem.where, problem.message)}
                              .in(machine.path);
            }
        }
        if (!haveSameShape(before.definition, after.definition)) {
            return refusal.value_or(
                Error{phrase("{} already means something in this chart; choose another name", quote(m_name))}
                    .in(machine.path));
        }
        if (m_judges && !refusal && before.canRun() && after.canRun() &&
            !areBuiltAlike(std::make_shared<const Program>(before.definition),
                           std::make_shared<const Program>(after.definition)) &&
            !readsNames(before.definition)) {
            refusal = Error{phrase("with that name, this chart would behave otherwise, as when `on: hit` "
                                   "also takes `hit.hard`; choose another name, or change the chart first")}
                          .in(machine.path);
        }
        m_changes.try_emplace(&machine, std::move(before.definition), std::move(after.definition));
        return refusal;
    }

    /// Code that passes `event.name` on is meant to see the new name.
    static bool readsNames(const Definition& definition) {
        bool reads = false;
        definition.forEachCode([&reads](const Code& code) {
            forEachNode(code.tree, [&reads](const Node& node) {
                const auto isName = [](const Node& argument) { return argument.op == Op::EventName; };
                const auto isFixed = [](const Node& argument) {
                    return argument.op == Op::Literal || argument.op == Op::Constant ||
                           argument.op == Op::Item || argument.op == Op::Conditional;
                };
                const bool comparesWithAName =
                    (node.op == Op::Equal || node.op == Op::NotEqual) && node.args[1].op == Op::Literal;
                reads = reads || (!comparesWithAName && std::ranges::any_of(node.args, isName)) ||
                        (node.op == Op::Translate && !isFixed(node.args.front()));
            });
        });
        return reads;
    }

    const Project& m_project;
    const Renamed& m_renamed;
    const std::string& m_name;
    bool m_judges;
    EditedCharts m_charts;
    ChangesByChart m_changes;
};

/// With the word for each kind.
std::vector<std::pair<std::string_view, Renamed>>
declarationsCalled(const Project& project, const ProjectFile& chart, const std::string& name) {
    std::vector<std::pair<std::string_view, Renamed>> found;
    for (const ProjectFile* part : project.withParts(chart)) {
        const std::vector<Record> records =
            part->chart ? recordsOf(part->chart->chart) : std::vector<Record>();
        for (const Record& record : records) {
            const bool isNamed = record.is(Element::Kind::Declaration) ||
                                 (record.is(Element::Kind::Variant) && part == &chart);
            const std::string_view kind =
                nounOfRecord(record) == nounFor(DeclarationKind::Host) ? "call" : nounOfRecord(record);
            const std::string whole = record.place.param
                                          ? records[record.parent].text("name") + '.' + record.text("name")
                                          : record.text("name");
            if (isNamed && whole == name &&
                std::ranges::count(found, kind, &std::pair<std::string_view, Renamed>::first) == 0) {
                found.emplace_back(kind, Renamed{part, record.place});
            }
        }
    }
    return found;
}

} // namespace

const std::string& Renamed::name() const {
    const Chart& chart = file->chart->chart;
    const Element& element = place.element;
    if (element.kind == Element::Kind::State) {
        return ChartIndex(chart).findState(element.id)->name;
    }
    if (element.kind == Element::Kind::Variant) {
        return (*chart.variants)[element.index].name;
    }
    const Declaration& declaration = chart.declared(element.declarationKind)[element.index];
    return place.param ? declaration.params[*place.param].name : declaration.name;
}

Result<Renamed> findRenamed(const Project& project, const ProjectFile& chart, const std::string& name,
                            std::string_view kind) {
    if (!chart.chart) {
        return chart.unreadable.value_or(
            Error{phrase("this is not a chart; name the chart that has {}", quote(name))}.in(chart.path));
    }
    std::vector<std::pair<std::string_view, Renamed>> found = declarationsCalled(project, chart, name);
    const Compilation compiled = compileInProject(project, chart);
    const Scope scope(compiled.definition);
    const StateTree::Match match = compiled.definition.tree.find(name);
    if (match.rival != noState && (kind.empty() || kind == "state")) {
        return Error{scope.ambiguousState(name, match)}.in(chart.path);
    }
    if (match.unique() > rootState) {
        const StateOrigin& origin = compiled.states[match.state];
        if (const ProjectFile* holder = project.find(compiled.files[origin.file].path)) {
            found.emplace_back("state", Renamed{holder, {origin.element}});
        }
    }
    std::erase_if(found, [kind](const auto& each) { return !kind.empty() && each.first != kind; });
    if (found.size() > 1) {
        return Error{phrase("{} is the name of two things here; say which with --kind {} or --kind {}",
                            quote(name), found[0].first, found[1].first)}
            .in(chart.path);
    }
    if (!found.empty()) {
        return found.front().second;
    }
    if (kind.empty() && (match.isUnique() || scope.find(name) || scope.findEvent(name) >= 0) &&
        project.withParts(chart).size() < compiled.files.size()) {
        return outsideTheProject(chart, name);
    }
    return Error{phrase("this chart has no {} called {}; check the spelling",
                        kind.empty() ? phrase("state or declaration") : kind, quote(name))}
        .in(chart.path);
}

Result<ProjectEdit> planRename(const Project& project, const Renamed& renamed, const std::string& name) {
    return name == renamed.name() ? ProjectEdit() : RenamePlanner(project, renamed, name, true).plan();
}

std::vector<ProjectPlace> findProjectUsages(const Project& project, const Renamed& renamed) {
    const Result<ProjectEdit> edit = RenamePlanner(project, renamed, "statewick_sought", false).plan();
    return edit ? edit->places : std::vector<ProjectPlace>();
}

Result<ProjectEdit> planFollowingRenames(const Project& project, const ProjectFile& file,
                                         const Chart& chart) {
    std::vector<Difference> renames = listDifferences(file.chart->chart, chart);
    std::erase_if(renames, [](const Difference& each) {
        return each.kind != Difference::Kind::Renamed || each.before->element.kind == Element::Kind::Chart;
    });
    // One may take the name that another gives up, so any that is refused waits for the rest.
    Project renamed = project;
    for (std::size_t waiting = 0; !renames.empty();) {
        const Result<ProjectEdit> step = planRename(
            renamed, {renamed.find(file.path), *renames[waiting].before}, renames[waiting].newValue);
        if (!step && ++waiting == renames.size()) {
            return step.error();
        }
        if (step) {
            for (const FileChange& change : step->files) {
                renamed = change.before ? renamed.with(change.path, *change.after) : renamed;
            }
            renames.erase(renames.begin() + static_cast<std::ptrdiff_t>(std::exchange(waiting, 0)));
        }
    }
    ProjectEdit edit;
    for (const ProjectFile* each : project.files()) {
        const ProjectFile& now = *renamed.target({each->key});
        if (each != &file && &now != each) {
            now.chart ? edit.setChart(*each, now.chart->chart) : edit.setText(*each, now.text);
        }
    }
    return edit;
}

} // namespace statewick::inline projects
