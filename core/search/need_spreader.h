#pragma once

#include "core/search/needs.h"

namespace statewick::search {

/// Carries the need for a result back to the variables and inputs that it is computed from.
/// Code "matters" if it can change what is needed, send, draw or fault.
class NeedSpreader {
public:
    NeedSpreader(const Definition& definition, Needs& needs) : m_definition(definition), m_needs(needs) {}

    void require(const Node& expression) { spread(expression, {Need::Level::Everything}); }
    void require(const SharedCode& expression);
    bool matters(const SharedCode& block) { return block && matters(block->tree); }
    /// Returns whether a need has grown since the last call, so that all code must be gone through again.
    bool beginAnotherRound();

private:
    bool matters(const Node& statement);
    bool assignment(const Node& statement);
    void noteGrowth(const Node& assignment);
    bool branches(const Node& statement);
    void sending(const Node& statement);

    // Each returns whether the expression matters, even with no need for its result.
    bool spread(const Node& expression, const Need& need);
    bool spreadToAll(std::span<const Node> expressions, const Need& need);
    bool logic(const Node& node, const Need& need);
    bool comparison(const Node& node);
    bool division(const Node& node, const Need& need);
    bool draw(const Node& node, const Need& need);

    void note(Need& slot, const Need& need) { m_hasGrown |= slot.add(need); }
    void noteTexts(std::span<const Value> values, const Need& need);

    const Definition& m_definition;
    Needs& m_needs;
    bool m_hasGrown = false;
    /// Whether each named piece that this round has seen matters, with and without a need for it.
    std::map<std::pair<const Code*, bool>, bool> m_named;
    // String variables that are given two others joined, and those that go into any.
    std::set<int> m_doubled;
    std::set<int> m_copied;
};

/// All that a number can come to, if that is easy to tell and not much.
std::optional<std::set<Need::Cut>> possibleValues(const Definition& definition, const Node& number);

} // namespace statewick::search
