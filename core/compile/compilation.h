#pragma once

#include "core/chart/chart_reader.h"
#include "core/compile/problem.h"
#include "core/runtime/definition/definition.h"

#include <set>

namespace statewick::inline analysis {

/// One appearance of a chart file in the machine: the chart itself, or one inlined into a state.
struct Part {
    int file = 0;
    /// The including states around it, innermost first. None for the chart itself.
    std::vector<StateIndex> scopes;
    std::string idPrefix;
    /// The outermost including state, which stands for this part in the chart itself.
    Element anchor;

    StateIndex root() const { return scopes.empty() ? rootState : scopes.front(); }
};

/// Where an element of the definition was written.
struct Origin {
    int file = 0;
    Element element;
    int part = 0;
};

/// The origins below also point at the element as it was written.
struct StateOrigin : Origin {
    const State* written = nullptr;
    /// The part that it includes, or 0.
    int includedPart = 0;
};

struct TransitionOrigin : Origin {
    const Transition* written = nullptr;
    /// Which item of the written `from` this transition was made for.
    int sourceItem = 0;
};

struct DeclarationOrigin : Origin {
    const Declaration* written = nullptr;
    /// For a guard or an action, the parts that declare it, directly or through `uses`, in order.
    std::vector<int> declaringParts;
    bool isUsed = false;
    /// Whether it is one copy's own: a `local` variable, or a constant that `with` sets. `part` is that copy.
    bool isOfCopy = false;
};

/// A definition, where each piece of it came from, and what is wrong with it. It may run only without errors.
class Compilation {
public:
    Definition definition;
    /// The chart itself comes first.
    std::vector<ChartFile> files;
    std::vector<Part> parts;
    // These three have the same indices as the definition's lists.
    std::vector<StateOrigin> states;
    std::vector<TransitionOrigin> transitions;
    std::array<std::vector<DeclarationOrigin>, std::size(declarationKinds)> declarations;
    /// For each of the definition's rules.
    std::vector<Origin> rules;
    std::vector<Problem> problems;
    /// Whether all states and transitions could be resolved, so that checks of the graph make sense.
    bool hasSoundGraph = true;

    std::vector<DeclarationOrigin>& declared(DeclarationKind kind) {
        return declarations[static_cast<std::size_t>(kind)];
    }
    /// A chart with no states only lends its declarations.
    bool isModule() const { return files.front().chart.root->children.empty(); }
    bool has(Severity severity) const;
    /// Whether it has states, and no errors.
    bool canRun() const { return !files.empty() && !has(Severity::Error) && !isModule(); }

    /// Adds a problem, unless it is a repeat. Its element comes from `origin`, and the key from `place`.
    void report(ProblemCode code, const Origin& origin, Place place, std::string message, Clue clue = {});
    void report(ProblemCode code, const StateOrigin& origin, Place place, std::string message,
                Clue clue = {});
    void report(ProblemCode code, const TransitionOrigin& origin, Place place, std::string message,
                Clue clue = {});

    /// As report(), and clears `hasSoundGraph`.
    template <class AnyOrigin>
    void reportBroken(ProblemCode code, const AnyOrigin& origin, Place place, std::string message) {
        hasSoundGraph = false;
        report(code, origin, std::move(place), std::move(message));
    }

private:
    void add(Problem problem, const Origin& origin);

    std::set<std::string> m_reported;
};

/// "transition Patrol → Chase on noise"
std::string describeWritten(const Transition& transition);
/// "variable health" or "rule 2". It is not for a state or a transition.
std::string describeElement(const Chart& chart, const Element& element);

/// The `place` for report(), which fills in the element.
inline Place atKey(std::string key, int item = 0) {
    return {{}, std::move(key), item};
}

} // namespace statewick::inline analysis
