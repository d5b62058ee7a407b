#include "core/base/phrase.h"
#include "core/compile/passes.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

class StateCompiler {
public:
    StateCompiler(Compilation& compilation, CodeCompiler& code)
        : m_compilation(compilation), m_code(code), m_states(compilation.definition.states),
          m_tree(compilation.definition.tree) {}

    void compile() {
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            m_states.push_back(ownKeys(state));
        }
        for (StateIndex state = rootState; state < m_tree.size(); ++state) {
            checkName(state);
            checkKind(state);
            checkTaskAndSettings(state);
            if (!isHistory(m_states[state].kind)) {
                resolveInitial(state);
            }
        }
        for (StateIndex state = 1; state < m_tree.size(); ++state) {
            resolveDefault(state);
        }
        for (StateIndex state = 1; state < m_tree.size() && m_compilation.hasSoundGraph; ++state) {
            if (isHistory(m_states[state].kind)) {
                followSiblingHistories(state);
            }
        }
    }

private:
    const State& written(StateIndex state) const { return *m_compilation.states[state].written; }

    /// The root of the chart that a state includes, if it does.
    const State* includedRoot(StateIndex state) const {
        const int part = m_compilation.states[state].includedPart;
        return part == 0 ? nullptr : &*m_compilation.files[m_compilation.parts[part].file].chart.root;
    }

    void refuse(StateIndex state, Place place, std::string message,
                ProblemCode code = ProblemCode::BadStructure) {
        m_compilation.reportBroken(code, m_compilation.states[state], std::move(place), std::move(message));
    }

    Definition::State ownKeys(StateIndex index) {
        const StateOrigin& origin = m_compilation.states[index];
        const State& state = *origin.written;
        const bool takesIncludedKind = state.kind == StateKind::Ordinary && includedRoot(index);
        const auto leaveIf = Expectation::of(Type::Bool, phraseForLater("'May be left only if' ('leaveIf')"));
        return {.id = index == rootState ? m_compilation.definition.id
                                         : m_compilation.parts[origin.part].idPrefix + state.id,
                .kind = takesIncludedKind ? includedRoot(index)->kind : state.kind,
                .outcome = state.outcome.value_or(Outcome::Success),
                .entry = m_code.compile(state.entry, Expectation::block(), origin, "entry"),
                .exit = m_code.compile(state.exit, Expectation::block(), origin, "exit"),
                .tick = m_code.compile(state.tick, Expectation::block(), origin, "tick"),
                .leaveIf = m_code.compile(state.leaveIf, leaveIf, origin, "leaveIf"),
                .data = state.data,
                .task = m_code.compile(state.task, Expectation::task(), origin, "task"),
                .rests = state.rests};
    }

    void checkName(StateIndex state) {
        const std::string& name = m_tree.name(state);
        if (state == rootState) {
            return;
        }
        if (name.empty() || name.find_first_of("/*") != std::string::npos) {
            refuse(state, atKey("name"), phrase("a state's name cannot be empty, or hold / or *; rename it"));
        } else if (m_tree.atPath(name, m_tree.parent(state)) != state) {
            refuse(state, atKey("name"),
                   phrase("two states here are called {}; rename one of them", quote(name)),
                   ProblemCode::DuplicateName);
        }
    }

    void checkKind(StateIndex index) {
        const Definition::State& state = m_states[index];
        if (state.kind == StateKind::Ordinary || state.kind == StateKind::Parallel) {
            const auto isHistoryState = [this](StateIndex child) { return isHistory(m_states[child].kind); };
            if (!m_tree.isLeaf(index) && std::ranges::all_of(m_tree.children(index), isHistoryState)) {
                refuse(index, atKey("states"),
                       phrase("there is nothing here but a history; add a state for it to remember"));
            }
            return;
        }
        const std::string_view kind = wordFor(state.kind);
        if (index == rootState) {
            refuse(index, atKey("kind"),
                   phrase("a chart cannot be a {}; make it parallel, or remove 'kind'", kind));
        } else if (!m_tree.isLeaf(index)) {
            refuse(index, atKey("kind"),
                   phrase("a {} state cannot hold others; move them out, or change its kind", kind));
        } else if (m_compilation.definition.isRegion(index)) {
            refuse(
                index, atKey("kind"),
                phrase("a {} state cannot be a region of a parallel state; move it into one of the regions",
                       kind));
        } else if (isHistory(state.kind) && (state.entry || state.exit || state.tick || state.leaveIf)) {
            refuse(index, atKey("kind"),
                   phrase("a history is never active, so its blocks would never run; move them to a state"));
        }
    }

    /// Whether reaching finals inside it can raise its done event.
    bool canFinish(StateIndex state) const {
        std::vector<StateIndex> children = m_tree.children(state);
        std::erase_if(children, [this](StateIndex child) { return isHistory(m_states[child].kind); });
        if (m_states[state].kind == StateKind::Parallel) {
            return !children.empty() &&
                   std::ranges::all_of(children, [this](StateIndex region) { return canFinish(region); });
        }
        return std::ranges::any_of(
            children, [this](StateIndex child) { return m_states[child].kind == StateKind::Final; });
    }

    void checkTaskAndSettings(StateIndex state) {
        const auto report = [&](const char* key, std::string message) {
            m_compilation.report(ProblemCode::BadStructure, m_compilation.states[state], atKey(key),
                                 std::move(message));
        };
        if (m_states[state].task && m_states[state].kind > StateKind::Parallel) {
            report("task", phrase("a {} state cannot wait for a task; move the task to an ordinary state",
                                  wordFor(m_states[state].kind)));
        } else if (m_states[state].task && canFinish(state)) {
            report("task", phrase("a state with a task is done when the task is, so it cannot hold a final "
                                  "too; move the task to a child"));
        }
        if (m_states[state].rests && m_states[state].kind > StateKind::Parallel) {
            report("rests",
                   phrase("a {} state waits for nothing; turn off 'May stay for ever' ('rests' in the file)",
                          wordFor(m_states[state].kind)));
        }
        if (!written(state).with.empty() && written(state).includedChart.empty()) {
            report("with", phrase("'with' gives values to an included chart; include one, or remove them"));
        }
    }

    /// States inside `holder`, for the `key` of `state`. Full paths start at the root of `part`.
    std::vector<StateIndex> resolveInside(StateIndex state, const char* key, const References& references,
                                          StateIndex holder, int part) {
        std::vector<StateIndex> found;
        const Part& context = m_compilation.parts[part];
        for (int item = 0; std::cmp_less(item, references.size()); ++item) {
            const std::string& reference = references[item];
            const StateTree::Match match = m_tree.findInside(reference, holder, context.root());
            if (match.isUnique()) {
                found.push_back(match.state);
            } else if (match.state != noState) {
                refuse(state, atKey(key, item), m_code.scope().ambiguousState(reference, match),
                       ProblemCode::UnknownName);
            } else if (m_tree.find(reference).state != noState) {
                refuse(state, atKey(key, item),
                       phrase("{} is not inside {}; choose a state that is", quote(reference),
                              quote(m_tree.path(holder))));
            } else if (const auto outside = m_code.scope().findState(reference, context.scopes); !outside) {
                refuse(state, atKey(key, item), outside.error(), ProblemCode::UnknownName);
            } else {
                refuse(state, atKey(key, item),
                       phrase("{} is not inside this state; choose one that is", quote(reference)));
            }
        }
        if (const auto clash = m_compilation.definition.findClash(found)) {
            refuse(state, atKey(key), clashMessage(m_tree, *clash));
        }
        return found;
    }

    /// The children that are no histories: the first, or for a parallel state all.
    std::vector<StateIndex> defaultChildren(StateIndex state) const {
        std::vector<StateIndex> children = m_tree.children(state);
        std::erase_if(children, [this](StateIndex child) { return isHistory(m_states[child].kind); });
        if (m_states[state].kind != StateKind::Parallel && !children.empty()) {
            children.resize(1);
        }
        return children;
    }

    void resolveInitial(StateIndex state) {
        const StateOrigin& origin = m_compilation.states[state];
        const bool takesIncluded = written(state).initial.empty() && includedRoot(state);
        const References& references = (takesIncluded ? *includedRoot(state) : written(state)).initial;
        m_states[state].initial = resolveInside(state, "initial", references, state,
                                                takesIncluded ? origin.includedPart : origin.part);
        if (references.empty() && m_states[state].kind != StateKind::Parallel) {
            m_states[state].initial = defaultChildren(state);
        }
    }

    void resolveDefault(StateIndex state) {
        const References& references = written(state).historyDefault;
        const StateIndex parent = m_tree.parent(state);
        if (!isHistory(m_states[state].kind)) {
            if (!references.empty()) {
                refuse(state, atKey("default"),
                       phrase("only a history has a 'default'; to choose the first child, set 'Starts in' "
                              "('initial' in the file)"));
            }
        } else if (!written(state).initial.empty()) {
            refuse(state, atKey("initial"),
                   phrase("a history has no 'initial'; set 'With nothing to remember, go to' ('default' in "
                          "the file)"));
        } else if (!references.empty()) {
            m_states[state].initial =
                resolveInside(state, "default", references, parent, m_compilation.states[state].part);
        } else {
            m_states[state].initial =
                m_states[parent].initial.empty() ? defaultChildren(parent) : m_states[parent].initial;
        }
    }

    /// Siblings remember at the same moment, so a history with nothing to go by can learn nothing from
    /// another.
    void followSiblingHistories(StateIndex history) {
        const StateIndex parent = m_tree.parent(history);
        std::vector<StateIndex> chain{history};
        std::vector<StateIndex> targets = m_states[history].initial;
        while (isHistory(m_states[targets[0]].kind) && m_tree.parent(targets[0]) == parent) {
            const auto repeat = std::ranges::find(chain, targets[0]);
            if (repeat == chain.end()) {
                chain.push_back(targets[0]);
                targets = m_states[targets[0]].initial;
                continue;
            }
            const auto hasOwnDefault = [this](StateIndex state) {
                return !written(state).historyDefault.empty();
            };
            if (std::all_of(repeat, chain.end(), hasOwnDefault)) {
                refuse(history, atKey("default"),
                       phrase("this default leads round in a circle of histories; name a state"));
            }
            targets = defaultChildren(parent);
        }
        m_states[history].initial = std::move(targets);
    }

    Compilation& m_compilation;
    CodeCompiler& m_code;
    std::vector<Definition::State>& m_states;
    const StateTree& m_tree;
};

} // namespace

std::string clashMessage(const StateTree& tree, std::pair<StateIndex, StateIndex> clash) {
    return phrase(
        "{} and {} cannot be entered together; list only states in different regions of a parallel state",
        quote(tree.path(clash.first)), quote(tree.path(clash.second)));
}

void compileStates(Compilation& compilation, CodeCompiler& code) {
    StateCompiler(compilation, code).compile();
}

} // namespace statewick::inline analysis
