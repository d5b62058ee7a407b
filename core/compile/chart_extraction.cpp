#include "core/compile/chart_extraction.h"

#include "core/base/phrase.h"
#include "core/chart/edits/competitors.h"
#include "core/chart/edits/fragment.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/references.h"
#include "core/chart/relocation.h"
#include "core/chart/rewrite.h"
#include "core/compile/compile.h"
#include "core/compile/sharing.h"
#include "core/expr/mentions.h"
#include "core/files/read_file.h"

#include <algorithm>
#include <set>

namespace statewick::inline analysis {
namespace {

/// Makes the two charts. References are looked up in the machine's tree, which is the same before and after.
class ChartSplitter {
public:
    ChartSplitter(const Compilation& whole, const Id& state)
        : m_index(withFullPaths(whole.files.front().chart)), m_state(m_index.indexOf(state)),
          m_tree(whole.definition.tree), m_prefix(m_index.tree().path(m_state) + '/'),
          m_scope(m_tree.atPath(m_index.tree().path(m_state))), m_others(otherChartsOf(whole)) {}

    /// `reference` is what the state calls the new file.
    ExtractedChart split(const std::string& reference) {
        const Chart& whole = m_index.chart();
        m_outer = whole;
        m_inner = newChart(m_index.state(m_state).name);
        m_inner.note = m_index.state(m_state).note;
        m_inner.pacing = whole.pacing;
        m_inner.tickEvery = whole.tickEvery;
        m_inner.openEvents = whole.openEvents;
        m_inner.uses = whole.uses;
        moveStates(reference);
        const int transitionsLeft = moveTransitions();
        moveDeclarations();
        moveLayout();
        return {respelledOuter(), respelledInner(), transitionsLeft};
    }

private:
    StateIndex find(std::string_view reference) const { return m_tree.find(reference).unique(); }
    bool isInside(StateIndex state) const { return m_tree.isInside(state, m_scope); }

    void moveStates(const std::string& reference) {
        State& holder = editState(m_outer, m_index, m_state);
        State& root = m_inner.root.edit();
        root.children = std::exchange(holder.children, {});
        root.initial = std::exchange(holder.initial, {});
        root.kind = std::exchange(holder.kind, StateKind::Ordinary);
        holder.includedChart = reference;
        holder.keepsIds = true;
    }

    bool staysInside(const Transition& transition) const {
        const auto namesInside = [this](const std::string& reference) { return isInside(find(reference)); };
        const auto leavesInside = [&](const std::string& source) {
            return source == m_prefix + '*' ||
                   namesInside(std::string(wildcardScope(source).value_or(source)));
        };
        const auto awaitsInside = [&](const std::string& event) {
            return !event.starts_with(doneEventPrefix) || namesInside(event.substr(doneEventPrefix.size()));
        };
        return std::ranges::all_of(transition.from, leavesInside) &&
               std::ranges::all_of(transition.to, namesInside) &&
               std::ranges::all_of(transition.except, namesInside) &&
               std::ranges::all_of(transition.on, awaitsInside);
    }

    /// An included chart's transitions are tried first, so none may move past one that stays. Returns how
    /// many of those that stay leave a state inside.
    int moveTransitions() {
        std::unordered_map<StateIndex, std::vector<const Transition*>> staying;
        int left = 0;
        m_outer.transitions = {};
        for (const Shared<Transition>& transition : *m_index.chart().transitions) {
            std::vector<StateIndex> sources;
            bool isHeldBack = false;
            for (const std::string& source : transition->from) {
                sources.push_back(find(wildcardScope(source).value_or(source)));
            }
            std::erase_if(sources,
                          [this](StateIndex source) { return source != m_scope && !isInside(source); });
            for (const StateIndex source : sources) {
                isHeldBack =
                    isHeldBack || std::ranges::any_of(staying[source], [&](const Transition* earlier) {
                        return orderMayDecide(*earlier, *transition);
                    });
            }
            if (!isHeldBack && staysInside(*transition)) {
                m_inner.transitions.edit().push_back(transition);
                continue;
            }
            m_outer.transitions.edit().push_back(transition);
            for (const StateIndex source : sources) {
                staying[source].push_back(&*transition);
            }
            left +=
                std::ranges::any_of(sources, [this](StateIndex source) { return isInside(source); }) ? 1 : 0;
        }
        return left;
    }

    /// The outer chart still has them, through its include. A copy in each could come apart in a rename.
    void moveDeclarations() {
        m_inner.declarations = m_outer.declarations;
        // A local variable belongs to a copy of the outer chart, which could no longer name it.
        std::erase_if(m_inner.editDeclared(DeclarationKind::Variable), std::mem_fn(&Declaration::isLocal));
        keepUsedDeclarations(m_inner, m_others);
        for (const DeclarationKind kind : declarationKinds) {
            std::erase_if(m_outer.editDeclared(kind), [&](const Declaration& declaration) {
                return std::ranges::count(m_inner.declared(kind), declaration.name, &Declaration::name) > 0;
            });
        }
    }

    void moveLayout() {
        const ChartIndex inner(m_inner);
        const Id& holder = m_index.state(m_state).id;
        for (const Id& id : m_outer.layout.ids()) {
            Placement placement = *m_outer.layout.find(id);
            const bool isNoteInside =
                placement.noteText && m_index.tree().isAtOrInside(holderOfNote(m_index, id), m_state);
            if (isNoteInside || inner.findState(id) || inner.findTransition(id)) {
                placement.noteParent = placement.noteParent == holder ? Id() : placement.noteParent;
                m_inner.layout.set(id, std::move(placement));
                m_outer.layout.erase(id);
            }
        }
        dropPagePlacements(m_outer.layout, [&](const Id& transition, const Id& page) {
            return inner.findTransition(transition) || inner.findState(page);
        });
        const auto endsInside = [this](const std::string& end) {
            return end == m_prefix + '*' || isInside(find(wildcardScope(end).value_or(end)));
        };
        for (const Shared<Transition>& transition : *m_outer.transitions) {
            if (std::ranges::any_of(transition->from, endsInside) ||
                std::ranges::any_of(transition->to, endsInside)) {
                forgetRoute(m_outer.layout, transition->id);
            }
        }
    }

    template <class Respell>
    auto inStateMentions(Respell respell) const {
        return [respell, elapsed = whatElapsedTakes(m_index.chart(), m_others)](const std::string& code,
                                                                                CodeKind kind) {
            const auto rename = [&](const Mention& mention) {
                return mention.kind == Mention::Kind::State ? respell(mention.name) : mention.name;
            };
            return renameMentions(code, kind, rename, elapsed);
        };
    }

    /// Edits of the outer chart keep only those references whose path leads through the including state.
    Chart respelledOuter() const {
        const auto throughHolder = [this](const std::string& name) {
            return isInside(find(name)) ? m_tree.path(find(name)) : name;
        };
        return rewritten(m_outer, {.code = inStateMentions(throughHolder)});
    }

    Chart respelledInner() const {
        const auto fromInside = [this](const std::string& name) {
            const StateIndex state = find(name);
            const StateTree::Match inside = m_tree.find(name, m_scope);
            if (isInside(state)) {
                const bool isPlainName = name.find('/') == std::string::npos;
                return isPlainName ? name : m_tree.path(state).substr(m_prefix.size());
            }
            return state == noState || inside.state == noState ? name : m_tree.path(state);
        };
        const auto reference = [&](const std::string& name, const State* owner) {
            if (name + '/' == m_prefix) {
                // The scope of a wildcard.
                return std::string();
            }
            if (name.starts_with(m_prefix)) {
                return name.substr(m_prefix.size());
            }
            return owner ? name : fromInside(name);
        };
        return rewritten(m_inner, {.reference = reference, .code = inStateMentions(fromInside)});
    }

    ChartIndex m_index;
    StateIndex m_state;
    const StateTree& m_tree;
    std::string m_prefix;
    /// The state again, in `m_tree`.
    StateIndex m_scope;
    std::vector<ChartFile> m_others;
    Chart m_outer;
    Chart m_inner;
};

std::vector<Problem> errorsOf(const Compilation& compilation) {
    std::vector<Problem> errors = compilation.problems;
    std::erase_if(errors, [](const Problem& problem) { return problem.severity() != Severity::Error; });
    return errors;
}

std::optional<Error> refusalFor(const Compilation& whole, const Id& id) {
    const ChartIndex index(whole.files.front().chart);
    if (index.indexOf(id) <= rootState || index.findState(id)->children.empty()) {
        return Error{phrase("only a state that holds others can become a chart; group some states first")};
    }
    if (const std::vector<Problem> errors = errorsOf(whole); !errors.empty()) {
        return Error{phrase("mend the errors first, or the behaviour cannot be kept. {}: {}",
                            errors.front().where, errors.front().message)};
    }
    if (const auto repeated = std::ranges::find(whole.problems, ProblemCode::DuplicateId, &Problem::code);
        repeated != whole.problems.end()) {
        return Error{phrase("mend the repeated id first, or saved games would lose their place. {}: {}",
                            repeated->where, repeated->message)};
    }
    return std::nullopt;
}

/// Returns how many errors it then has on its own.
std::size_t dropIdleModules(ChartFile& file) {
    std::size_t errors = errorsOf(compileChart(file)).size();
    for (const std::string& module : std::vector(file.chart.uses)) {
        ChartFile without = file;
        std::erase(without.chart.uses, module);
        if (const std::size_t left = errorsOf(compileChart(without)).size(); left <= errors) {
            errors = left;
            file = std::move(without);
        }
    }
    return errors;
}

using NamedStates = std::vector<StateIndex>;

void addNamedIn(const Definition& definition, const Node& node, NamedStates& named) {
    if (node.op == Op::InState || node.op == Op::Elapsed) {
        named.push_back(node.index);
    } else if (node.op == Op::Guard || node.op == Op::Action) {
        const auto& list = node.op == Op::Guard ? definition.guards : definition.actions;
        addNamedIn(definition, list[node.index].code->tree, named);
    }
    for (const Node& argument : node.args) {
        addNamedIn(definition, argument, named);
    }
}

NamedStates withNamedIn(const Definition& definition, std::initializer_list<SharedCode> codes,
                        NamedStates named) {
    for (const SharedCode& code : codes) {
        if (code) {
            addNamedIn(definition, code->tree, named);
        }
    }
    return named;
}

/// For each state, what it names under an empty id, and what each of its transitions does under the id that
/// it has in its file.
std::vector<std::multiset<std::pair<Id, NamedStates>>> namedStatesOf(const Compilation& compilation) {
    const Definition& definition = compilation.definition;
    std::vector<std::multiset<std::pair<Id, NamedStates>>> all;
    for (const Definition::State& state : definition.states) {
        all.emplace_back().emplace(
            Id(), withNamedIn(definition, {state.entry, state.exit, state.tick, state.leaveIf, state.task},
                              state.initial));
    }
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        const Definition::Transition& transition = definition.transitions[index];
        NamedStates named = transition.targets;
        std::ranges::copy(transition.except, std::back_inserter(named));
        std::ranges::transform(transition.triggers, std::back_inserter(named),
                               &Definition::Trigger::doneState);
        all[transition.source].emplace(compilation.transitions[index].written->id,
                                       withNamedIn(definition,
                                                   {transition.after, transition.guard, transition.weight,
                                                    transition.action, transition.cooldown},
                                                   std::move(named)));
    }
    return all;
}

/// For two compilations with one tree, whose elements may have moved between files: the first state whose own
/// keys or transitions name other states in `after` than in `before`. noState if there is none.
StateIndex findChangeInNamedStates(const Compilation& before, const Compilation& after) {
    const auto old = namedStatesOf(before);
    const auto now = namedStatesOf(after);
    const auto changed = std::ranges::mismatch(old, now).in1;
    return changed == old.end() ? noState : static_cast<StateIndex>(changed - old.begin());
}

} // namespace

std::optional<Error> refuseExtraction(const ChartFile& file, const Id& state) {
    return refusalFor(compileChart(file), state);
}

Result<ExtractedChart> extractChart(const ChartFile& file, const Id& state, const std::string& path) {
    const Compilation before = compileChart(file);
    if (std::optional<Error> refusal = refusalFor(before, state)) {
        return *refusal;
    }
    const std::string reference = pathSeenFrom(file.path, path);
    for (const ChartFile& part : before.files) {
        if (canonicalPath(part.path) == canonicalPath(path)) {
            return Error{
                phrase("this machine needs what {} holds now; choose another name", quote(reference))};
        }
    }
    ExtractedChart extracted = ChartSplitter(before, state).split(reference);
    ChartFile inner{relocated(extracted.inner, file.path, path), path};
    extracted.standsAlone = dropIdleModules(inner) == 0;
    extracted.inner = inner.chart;

    const Compilation after = compileChart({extracted.outer, file.path}, {inner});
    if (const std::vector<Problem> errors = errorsOf(after); !errors.empty()) {
        return Error{phrase("in two files this would be an error. {}: {}", errors.front().where,
                            errors.front().message)};
    }
    if (const StateIndex changed = findChangeInNamedStates(before, after); changed != noState) {
        return Error{
            phrase("{} names a state outside, and in a chart of its own would get one inside that has "
                   "the same name; rename one of the two",
                   quote(before.definition.tree.path(changed)))};
    }
    if (after.definition.variables.size() != before.definition.variables.size()) {
        return Error{phrase("a module that these states need has a local variable, of which they would get a "
                            "copy of their own; take its 'local' away first")};
    }
    return extracted;
}

} // namespace statewick::inline analysis
