#include "core/balance/balance_plan.h"

#include "core/base/phrase.h"
#include "core/base/text.h"

#include <algorithm>

namespace statewick::inline balancing {

std::vector<const Definition*> BalanceCase::charts() const {
    if (setup.chart) {
        return {&setup.chart->definition()};
    }
    std::vector<const Definition*> all(setup.world->templates.size());
    std::ranges::transform(setup.world->templates, all.begin(),
                           [](const AgentTemplate& each) { return &each.definition(); });
    return all;
}

std::string BalanceCase::label() const {
    std::vector<std::string> parts(variant.empty() ? 0 : 1, variant);
    for (const Json::Member& member : setup.values) {
        parts.push_back(member.key + ' ' + sweptText(member.value));
    }
    return join(parts, ", ");
}

std::string BalancePlan::nameOfMeasure(std::size_t measure) const {
    return measure == 0 ? phrase("time") : cases.front().measures[measure - 1].name;
}

int BalancePlan::variantCount() const {
    std::size_t count = cases.size();
    for (const Json::Member& member : sweep) {
        count /= member.value.items().size();
    }
    return static_cast<int>(count);
}

std::string sweptText(const Json& value) {
    return value.isString() ? value.text() : toText(value, JsonSpacing::Spaced);
}

} // namespace statewick::inline balancing
