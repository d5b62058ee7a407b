#pragma once

#include "core/verify/abstraction/way_out.h"
#include "core/verify/verifier.h"

namespace statewick::search {

/// One thing that the verifier sets out to show. Each gets its own verdict.
struct Property {
    enum class Kind : std::uint8_t { NoRunaway, NoFault, NotStuck, NotFrozen, Rule, NotDropped };

    /// What one abstraction says of where the property fails.
    struct Scent {
        std::shared_ptr<const abstraction::AbstractGraph> graph;
        /// The fewest moves from each node to one where it does. For a way out, 0 means that there surely is
        /// none.
        std::vector<std::uint32_t> distances;
    };

    Kind kind;
    /// The state, the rule or the event.
    int subject = 0;
    Proof verdict = Proof::Unproven;
    std::vector<Scent> scents = {};
    /// The abstractions that have failed to prove it.
    std::set<abstraction::Focus> tried = {};
    /// Whether one that might have was too large.
    bool isHeldUp = false;

    bool isOpen() const { return verdict == Proof::Unproven; }
};

/// Proves properties on abstractions. Each starts with no variable at all, and gains those that it needs.
class Prover {
public:
    Prover(const std::shared_ptr<const Program>& program, Budget& budget);

    /// Tries the first `rungs` abstractions of each open property, with up to `runs` runs for each.
    void climb(std::size_t rungs, std::size_t runs);
    /// The variables that it depends on at first hand.
    std::set<int> variablesOf(const Property& property) const;
    bool asksForAWay(const Property& property) const;

    const abstraction::Skeleton skeleton;
    std::vector<Property> properties;
    /// What no game does, as far as the abstractions have shown.
    std::vector<bool> isNeverEntered;
    std::vector<bool> isNeverTaken;
    std::vector<bool> isNeverMet;
    /// Whether a queue or a stack outgrew every abstraction.
    bool hasOverflowed = false;
    std::int64_t nodes = 0;

private:
    using Graph = std::shared_ptr<abstraction::AbstractGraph>;

    std::vector<abstraction::Focus> ladderOf(const Property& property) const;
    void addReadBy(const SharedCode& code, std::set<int>& variables) const;
    void addReadBy(const Node& code, std::set<int>& variables) const;
    void addReadBy(const Definition::Transition& transition, std::set<int>& variables) const;
    std::set<int> withWhatChanges(std::set<int> variables) const;

    void climb(Property& property, std::size_t rungs, std::size_t runs);
    /// Null if it is not complete yet.
    Graph explore(const abstraction::Focus& focus, std::size_t runs);
    void learnFrom(const Graph& graph);
    void judgeWay(Property& property, const Graph& graph);
    std::optional<abstraction::Deed> deedThatDecides(const Property& property) const;

    const Definition& m_definition;
    Budget& m_budget;
    std::map<abstraction::Focus, Graph> m_graphs;
    /// What it takes to show that every loop ends, which each proof rests on.
    std::optional<abstraction::Focus> m_base;
    std::set<int> m_looping;
    std::set<const Node*> m_faultyCode;
};

} // namespace statewick::search
