#include "core/project/renaming/chart_renaming.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/rewrite.h"
#include "core/compile/compile.h"
#include "core/expr/scope.h"
#include "core/project/project_file.h"
#include "core/project/renaming/name_changes.h"
#include "core/world/world_functions.h"

#include <algorithm>
#include <set>

namespace statewick::inline projects {
namespace {

/// For one file: by the id of the state that it is looked up in, if any, and its text, what a reference
/// becomes.
using NewReferences = std::map<std::pair<std::optional<Id>, std::string>, std::string>;

Chart withReferencesReplaced(const Chart& chart, ElapsedTakes elapsed,
                             const std::function<std::string(const std::string&, const State*)>& replace) {
    const auto inCode = [&](const std::string& code, CodeKind kind) {
        const auto rename = [&](const Mention& mention) {
            return mention.kind == Mention::Kind::State ? replace(mention.name, nullptr) : mention.name;
        };
        return renameMentions(code, kind, rename, elapsed);
    };
    return rewritten(chart, {.reference = replace, .code = inCode});
}

/// Finds what each reference in a machine has to become, to go on meaning the same state.
void respellReferences(const Project& project, const ProjectFile& machine, const Renamed& renamed,
                       const std::string& name, std::map<const ProjectFile*, NewReferences>& found) {
    const Compilation compiled = compileInProject(project, machine);
    std::vector<const ProjectFile*> files;
    std::ranges::transform(compiled.files, std::back_inserter(files),
                           [&](const ChartFile& file) { return project.find(file.path); });
    const StateTree& before = compiled.definition.tree;
    std::vector<StateTree::Entry> entries;
    std::map<std::pair<int, Id>, StateIndex> indices;
    for (StateIndex state = rootState; state < before.size(); ++state) {
        const StateOrigin& origin = compiled.states[state];
        entries.push_back({files[origin.file] == renamed.file && origin.element == renamed.place.element
                               ? name
                               : before.name(state),
                           before.parent(state)});
        indices.emplace(std::pair(origin.part, origin.element.id), state);
    }
    const StateTree after(std::move(entries));
    for (int number = 0; std::cmp_less(number, compiled.parts.size()); ++number) {
        const Part& part = compiled.parts[number];
        const auto note = [&](const std::string& reference, const State* owner) {
            const auto holder = owner ? indices.find({number, owner->id}) : indices.end();
            const auto find = [&](const StateTree& tree, std::string_view text) {
                return owner ? tree.findInside(text, holder == indices.end() ? part.root() : holder->second,
                                               part.root())
                                   .unique()
                             : findInScopes(tree, text, part.scopes);
            };
            if (const std::string respelled = respelledReference(reference, before, after, find);
                respelled != reference) {
                found[files[part.file]].emplace(
                    std::pair(owner ? std::optional(owner->id) : std::nullopt, reference), respelled);
            }
            return reference;
        };
        withReferencesReplaced(compiled.files[part.file].chart,
                               whatElapsedTakes(compiled.files.front().chart, compiled.files), note);
    }
}

Result<EditedCharts> renameStateInCharts(const Project& project, const Renamed& renamed,
                                         const std::string& name) {
    const ChartIndex index(renamed.file->chart->chart);
    if (const Result<Chart> alone = renameState(index, renamed.place.element.id, name); !alone) {
        return alone.error().in(renamed.file->path);
    }
    std::map<const ProjectFile*, NewReferences> found{{renamed.file, {}}};
    for (const ProjectFile* machine : project.withUsers(*renamed.file)) {
        respellReferences(project, *machine, renamed, name, found);
    }
    if (found.contains(nullptr)) {
        return outsideTheProject(*renamed.file, renamed.name());
    }
    EditedCharts charts;
    for (const auto& entry : found) {
        const auto replace = [&entry](const std::string& reference, const State* owner) {
            const auto known =
                entry.second.find({owner ? std::optional(owner->id) : std::nullopt, reference});
            return known == entry.second.end() ? reference : known->second;
        };
        const Chart& chart = entry.first->chart->chart;
        charts[entry.first] = withReferencesReplaced(chart, whatElapsedTakes(chart), replace);
    }
    editState(charts[renamed.file], index, index.indexOf(renamed.place.element.id)).name = name;
    return charts;
}

void renameInSettings(Shared<State>& state, const std::string& from, const std::string& to) {
    if (std::ranges::count(state->with, from, &Setting::constant) > 0) {
        std::ranges::find(state.edit().with, from, &Setting::constant)->constant = to;
    }
    for (std::size_t position = 0; position < state->children.size(); ++position) {
        Shared<State> child = state->children[position];
        renameInSettings(child, from, to);
        if (!child.sharesWith(state->children[position])) {
            state.edit().children[position] = std::move(child);
        }
    }
}

/// Spreads the rename of a declaration, a param or a value from machine to machine.
class DeclarationRenamer {
public:
    DeclarationRenamer(const Project& project, const Renamed& renamed, const std::string& name, bool judges)
        : m_project(project), m_renamed(renamed), m_kind(renamed.place.element.declarationKind),
          m_owner(renamed.file->chart->chart.declared(m_kind)[renamed.place.element.index]),
          m_from(renamed.name()), m_to(name), m_judges(judges) {}

    Result<EditedCharts> rename() {
        reach(m_renamed.file, m_kind);
        // It grows on the way.
        for (std::size_t next = 0; next < m_machines.size() && !m_refusal; ++next) {
            const auto [machine, kind] = m_machines[next];
            renameInMachine(*machine, kind);
        }
        return m_refusal ? Result<EditedCharts>(*m_refusal) : std::move(m_charts);
    }

private:
    void reach(const ProjectFile* machine, DeclarationKind kind) {
        if (machine && machine->chart && m_reached.emplace(machine, kind).second) {
            m_machines.emplace_back(machine, kind);
        }
    }

    void renameInMachine(const ProjectFile& machine, DeclarationKind kind) {
        const std::vector<ChartFile> files = compileInProject(m_project, machine).files;
        const Declaration* declared = findDeclared(files.front().chart, files, kind, m_owner.name);
        // An included chart may use a name that only its includer declares.
        if (!declared) {
            return;
        }
        for (const ChartFile& each : files) {
            const ProjectFile* file = m_project.find(each.path);
            const Declaration* own = findDeclared(each.chart, {}, kind, m_owner.name);
            if ((own && (own->isLocal || m_owner.isLocal) && file != m_renamed.file) ||
                (file && !m_done.emplace(file, kind).second)) {
                continue;
            }
            const Chart& chart = m_charts.contains(file) ? m_charts.at(file) : each.chart;
            Result<Chart> changed = m_renamed.place.param ? withParamRenamed(chart, kind, *declared, files)
                                                          : withRenamed(chart, kind, files);
            if (!changed) {
                m_refusal = changed.error().in(each.path);
            } else if (*changed != chart && !file && m_judges) {
                m_refusal = outsideTheProject(machine, m_from);
            } else if (*changed != chart && file) {
                m_charts[file] = std::move(*changed);
                for (const ProjectFile* user : m_project.withUsers(*file)) {
                    reach(user, kind);
                }
            }
        }
        for (const ProjectFile* referrer : m_project.referrersOf(machine)) {
            reachThrough(*referrer, machine, kind, *declared);
        }
    }

    /// The agents of a world share events and values by name. A stand-in takes commands as events, and
    /// answers queries with its variables, constants and guards.
    void reachThrough(const ProjectFile& referrer, const ProjectFile& machine, DeclarationKind kind,
                      const Declaration& declared) {
        using Kind = DeclarationKind;
        const auto isWorldsOwn = [kind](const std::string& name) {
            return kind == Kind::Host ? worldFunctionNamed(name) != WorldFunction::None
                                      : kind == Kind::Event && name == undeliveredEventName;
        };
        if (referrer.kind == FileKind::World && m_judges && !m_renamed.place.param &&
            (isWorldsOwn(m_from) || isWorldsOwn(m_to))) {
            m_refusal = Error{phrase("{} has a meaning of its own in this world, which the rename would "
                                     "change; choose another name, or leave it",
                                     quote(isWorldsOwn(m_from) ? m_from : m_to))}
                            .in(referrer.path);
        }
        std::vector<Kind> kinds;
        if (referrer.kind == FileKind::World &&
            (kind == Kind::Event || (kind == Kind::Enum && m_renamed.place.param))) {
            kinds = {kind};
        } else if (referrer.kind == FileKind::Balance && m_renamed.place.param) {
            kinds = {kind == Kind::Event ? Kind::Host : kind == Kind::Host ? Kind::Event : kind};
        } else if (referrer.kind == FileKind::Balance) {
            kinds = kind == Kind::Host
                        ? (declared.type ? std::vector{Kind::Variable, Kind::Constant, Kind::Guard}
                                         : std::vector{Kind::Event})
                    : kind == Kind::Variable                     ? std::vector{Kind::Host, Kind::Variable}
                    : kind == Kind::Enum || kind == Kind::Action ? std::vector<Kind>()
                                                                 : std::vector{Kind::Host};
        }
        for (const FileLink& link : referrer.links) {
            for (const Kind other : link.target == machine.key ? std::vector<Kind>() : kinds) {
                reach(m_project.target(link), other);
            }
        }
    }

    Result<Chart> withRenamed(const Chart& chart, DeclarationKind kind, OtherCharts others) const {
        const std::vector<Declaration>& declared = chart.declared(kind);
        const auto own = std::ranges::find(declared, m_from, &Declaration::name);
        Result<Chart> result = chart;
        if (own == declared.end()) {
            result = withUsesRenamed(chart, kind, m_from, m_to, withName(others, kind));
        } else {
            Declaration changed = *own;
            changed.name = m_to;
            result =
                updateDeclaration(chart, kind, static_cast<int>(own - declared.begin()), changed, others);
        }
        if (result && kind == DeclarationKind::Constant) {
            renameInSettings(result->root, m_from, m_to);
        }
        return result;
    }

    /// withUsesRenamed() wants the declaration to have its new name already.
    std::vector<ChartFile> withName(OtherCharts others, DeclarationKind kind) const {
        std::vector<ChartFile> renamed(others.begin(), others.end());
        for (ChartFile& file : renamed) {
            if (findDeclared(file.chart, {}, kind, m_from)) {
                std::ranges::find(file.chart.editDeclared(kind), m_from, &Declaration::name)->name = m_to;
            }
        }
        return renamed;
    }

    Result<Chart> withParamRenamed(const Chart& chart, DeclarationKind kind, const Declaration& owner,
                                   OtherCharts others) const {
        const std::vector<Declaration>& declared = chart.declared(kind);
        const auto own = std::ranges::find(declared, owner.name, &Declaration::name);
        if (own == declared.end() || !hasParam(*own, m_from)) {
            return hasParam(owner, m_from) ? withParamUsesRenamed(chart, kind, owner, m_from, m_to, others)
                                           : chart;
        }
        std::vector<Declaration> params = own->params;
        std::ranges::find(params, m_from, &Declaration::name)->name = m_to;
        return withParamsReplaced(chart, kind, static_cast<int>(own - declared.begin()), std::move(params),
                                  others);
    }

    const Project& m_project;
    const Renamed& m_renamed;
    DeclarationKind m_kind;
    const Declaration& m_owner;
    const std::string& m_from;
    const std::string& m_to;
    bool m_judges;
    std::vector<std::pair<const ProjectFile*, DeclarationKind>> m_machines;
    std::set<std::pair<const ProjectFile*, DeclarationKind>> m_reached;
    std::set<std::pair<const ProjectFile*, DeclarationKind>> m_done;
    EditedCharts m_charts;
    std::optional<Error> m_refusal;
};

} // namespace

Compilation compileInProject(const Project& project, const ProjectFile& chart, const EditedCharts& edited) {
    std::vector<ChartFile> files;
    for (const ProjectFile* part : project.withParts(chart)) {
        if (part->chart) {
            files.push_back(edited.contains(part) ? ChartFile{edited.at(part), part->path} : *part->chart);
        }
    }
    ChartFile first = std::move(files.front());
    files.erase(files.begin());
    return compileChart(std::move(first), std::move(files));
}

Error outsideTheProject(const ProjectFile& chart, const std::string& name) {
    return Error{phrase("a file outside the project has {} too, and its other users cannot be found; put a "
                        "{} in a folder that holds them all",
                        quote(name), projectFileName)}
        .in(chart.path);
}

Result<EditedCharts> renameInCharts(const Project& project, const Renamed& renamed, const std::string& name,
                                    bool judges) {
    const Element& element = renamed.place.element;
    if (element.kind == Element::Kind::State) {
        return renameStateInCharts(project, renamed, name);
    }
    if (element.kind == Element::Kind::Declaration) {
        return DeclarationRenamer(project, renamed, name, judges).rename();
    }
    Chart chart = renamed.file->chart->chart;
    if (trimmed(name).empty() || std::ranges::count(*chart.variants, name, &Variant::name) > 0) {
        return Error{phrase("a variant needs a name of its own; choose another")}.in(renamed.file->path);
    }
    chart.variants.edit()[element.index].name = name;
    return EditedCharts{{renamed.file, std::move(chart)}};
}

} // namespace statewick::inline projects
