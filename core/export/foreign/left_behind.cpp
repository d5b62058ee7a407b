#include "core/export/foreign/left_behind.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/export/foreign/chart_facts.h"

#include <algorithm>
#include <set>

namespace statewick::foreign {
namespace {

void listPlaceholdersOfCopies(Conversion& conversion) {
    const Definition& chart = conversion.original();
    const auto inspect = [&](const Node& node) {
        for (const Placeholder& each :
             node.op == Op::Translate ? placeholdersIn(chart, node) : std::vector<Placeholder>()) {
            if (const std::string& name = *declaredNameOf(chart, each.value); isNameOfCopy(name)) {
                conversion.lose(
                    rootState,
                    phrase("{} gets another name, so an import will not fill it in where a text has {}",
                           quote(name), '{' + each.name + '}'));
            }
        }
    };
    chart.forEachCode([&](const Code& code) { forEachNode(code.tree, inspect); });
}

bool hasRenamedForSaves(const Definition& chart) {
    const auto hasId = [](const auto& named) { return !named.id.empty(); };
    return std::ranges::any_of(chart.events,
                               [&](const Definition::Event& event) {
                                   return hasId(event) || std::ranges::any_of(event.params, hasId);
                               }) ||
           std::ranges::any_of(chart.enums, [&](const Definition::Enumeration& each) {
               return std::ranges::any_of(each.values, hasId);
           });
}

} // namespace

void listWhatIsLeftBehind(Conversion& conversion, ForeignFormat format) {
    const Definition& chart = conversion.original();
    const bool isXstate = format == ForeignFormat::Xstate || format == ForeignFormat::XstateJs;
    if (!chart.variants.empty() && (format == ForeignFormat::Scxml || format == ForeignFormat::Xstate)) {
        conversion.lose(rootState,
                        phrase("its variants are only noted, so it runs with the chart's own values"));
    }
    if (format != ForeignFormat::XstateJs && format != ForeignFormat::Dot) {
        listPlaceholdersOfCopies(conversion);
    }
    for (const Definition::Field& variable : chart.variables) {
        if (isXstate && variable.input == InputKind::Always) {
            conversion.addCaveat(phrase("XState lets the game give the input {} only at the start; to set it "
                                        "later, add an event that assigns it",
                                        quote(variable.name)));
        }
    }
    std::set<StateIndex> includers;
    for (const Definition::Rule& rule : chart.rules) {
        if (rule.scope != rootState && includers.insert(rule.scope).second) {
            conversion.addCaveat(
                phrase("the rules of the chart that {} includes are left out, as all rules are",
                       quote(chart.tree.path(rule.scope))));
        }
    }
    if ((format == ForeignFormat::XstateJs || format == ForeignFormat::Csv) && hasRenamedForSaves(chart)) {
        conversion.addCaveat(phrase("the ids that saves know renamed events and values by are left out"));
    }
}

} // namespace statewick::foreign
