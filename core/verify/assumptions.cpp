#include "core/verify/assumptions.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::search {

std::vector<std::string> assumptionsAbout(const Definition& definition, const ConeOfInfluence& cone,
                                          bool isOneReaction) {
    std::vector<std::string> inputs;
    std::vector<std::string> inferred;
    bool hasFloat = false;
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        const Definition::Field& variable = definition.variables[index];
        if (variable.input != InputKind::None) {
            inputs.push_back(variable.input == InputKind::Start ? phrase("{} at the start", variable.name)
                                                                : variable.name);
        }
        if (variable.isInferredInput) {
            inferred.push_back(variable.name);
        }
        hasFloat = hasFloat || (variable.type == Type::Float && cone.variables[index]);
    }
    const auto anyIsRelevant = [](const std::vector<Relevance>& list) {
        return std::ranges::any_of(list,
                                   [](const Relevance& relevance) { return static_cast<bool>(relevance); });
    };
    bool namesAgents = false;
    definition.forEachCode([&](const Code& code) {
        forEachNode(code.tree,
                    [&](const Node& node) { namesAgents = namesAgents || node.type == Type::Agent; });
    });
    const std::pair<bool, std::string> all[] = {
        {true, inputs.empty()
                   ? phrase("the game sets no variable, and vetoes nothing")
                   : phrase("the game sets only its inputs ({}), and vetoes nothing", join(inputs, ", "))},
        {!inferred.empty(),
         phrase("these count as inputs, since the chart reads them and never writes them: {}",
                join(inferred, ", "))},
        {definition.pacing == Pacing::Stepped,
         phrase("at most two of the game's events wait in the queue at once")},
        {isOneReaction, phrase("the game sends at most one event from inside each call")},
        {anyIsRelevant(cone.queries),
         phrase("within a call, a query keeps its answer until a command is called")},
        {anyIsRelevant(cone.queries) || anyIsRelevant(cone.params),
         phrase("params and answers are finite, and keep within their min and max")},
        {std::ranges::any_of(definition.host, &Definition::HostFunction::isTask),
         phrase("every task ends sooner or later, and fails only if it may")},
        {namesAgents && !cone.knowsSelf, phrase("an agent that the game names is not this machine itself")},
        {hasFloat, phrase("floats stay finite, and never so large that adding to them changes nothing")},
        {cone.growsText, phrase("strings stay below 1 MiB")}};
    std::vector<std::string> assumptions;
    for (const auto& [applies, assumption] : all) {
        if (applies) {
            assumptions.push_back(assumption);
        }
    }
    return assumptions;
}

} // namespace statewick::search
