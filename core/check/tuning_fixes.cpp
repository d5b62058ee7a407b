#include "core/check/fix_makers.h"

#include "core/assist/review.h"
#include "core/base/phrase.h"
#include "core/chart/edits/tuning_edits.h"
#include "core/compile/declared_values.h"

#include <algorithm>
#include <charconv>

namespace statewick::inline analysis {
namespace {

/// What a variant may give a value for.
struct Tunable {
    ValueType type;
    bool isList;
};

std::optional<Tunable> tunableNamed(const Compilation& checked, const std::string& name) {
    const auto positionIn = [&](DeclarationKind kind) {
        const std::vector<DeclarationOrigin>& origins = checked.declarations[static_cast<std::size_t>(kind)];
        return std::ranges::find(origins, name,
                                 [](const DeclarationOrigin& each) { return each.written->name; }) -
               origins.begin();
    };
    const Definition& definition = checked.definition;
    if (const auto constant = positionIn(DeclarationKind::Constant);
        constant < std::ssize(definition.constants)) {
        return Tunable{definition.constants[constant], definition.constants[constant].isList};
    }
    const auto variable = positionIn(DeclarationKind::Variable);
    return variable < std::ssize(definition.variables)
               ? std::optional(Tunable{definition.variables[variable], false})
               : std::nullopt;
}

bool suitsTunable(const Definition& definition, const Json& value, const Tunable& tunable) {
    const auto suits = [&](const Json& item) {
        return static_cast<bool>(declaredValue(definition, tunable.type, item, "value"));
    };
    return value.isArray() == tunable.isList &&
           (tunable.isList ? std::ranges::all_of(value.items(), suits) : suits(value));
}

void addVariantValueFixes(FixList& list, const Variant& variant) {
    const Definition& definition = list.checked.definition;
    const int item = list.place().item;
    const Json::Member& member = variant.values[item];
    const std::string& nearest = list.problem.clue.other;
    const std::optional<Tunable> meant = tunableNamed(list.checked, nearest.empty() ? member.key : nearest);
    if (meant && !nearest.empty() && suitsTunable(definition, member.value, *meant) &&
        std::ranges::count(variant.values, nearest, &Json::Member::key) == 0) {
        list.changeVariant(phrase("Change to {}", nearest),
                           [item, nearest](Variant& changed) { changed.values[item].key = nearest; });
    } else if (meant && nearest.empty() && meant->type.enumeration >= 0 &&
               meant->isList == member.value.isArray()) {
        addEnumValueFixes(list, definition.enums[meant->type.enumeration], member.value,
                          [&](std::string title, const Json& value) {
                              list.changeVariant(std::move(title), [item, value](Variant& changed) {
                                  changed.values[item].value = value;
                              });
                          });
    }
    list.changeVariant(phrase("Remove the value for {}", member.key),
                       [item](Variant& changed) { changed.values.erase(changed.values.begin() + item); });
}

} // namespace

void addVariantFixes(FixList& list) {
    const std::vector<Variant>& variants = *list.index.chart().variants;
    const int position = list.element().index;
    if (list.place().key == "values") {
        return addVariantValueFixes(list, variants[position]);
    }
    const std::string wanted = variants[position].name.empty() ? "variant" : variants[position].name;
    std::string name = wanted;
    for (int number = 2; std::ranges::count(variants, name, &Variant::name) > 0; ++number) {
        name = wanted + std::to_string(number);
    }
    list.changeVariant(phrase("Rename to {}", name), [name](Variant& changed) { changed.name = name; });
    list.add(phrase("Delete this one"),
             [position](const ChartIndex& now) { return withoutVariant(now.chart(), position); });
}

void addSettingFixes(FixList& list) {
    const State& state = *list.index.findState(list.element().id);
    if (state.includedChart.empty()) {
        return list.changeState(phrase("Remove the values"), [](State& changed) { changed.with.clear(); });
    }
    const int item = list.place().item;
    const std::string& nearest = list.problem.clue.other;
    const Definition& definition = list.checked.definition;
    const auto meant = std::ranges::find(definition.constants, nearest, &Definition::Constant::name);
    if (meant != definition.constants.end() &&
        std::ranges::count(state.with, nearest, &Setting::constant) == 0 &&
        reviewCode(state.with[item].code, {list.index.chart(), definition, CodeRole::With, {}, &*meant})
            .empty()) {
        list.changeState(phrase("Change to {}", nearest),
                         [item, nearest](State& changed) { changed.with[item].constant = nearest; });
    }
    list.changeState(phrase("Remove the value for {}", state.with[item].constant),
                     [item](State& changed) { changed.with.erase(changed.with.begin() + item); });
}

void addTickRateFix(FixList& list) {
    const std::string& written = list.problem.clue.other;
    int rate = 0;
    std::from_chars(written.data(), written.data() + written.size(), rate);
    if (rate > 0) {
        list.addUnlessItBreaks(phrase("Tick every {} ms here too", rate), [rate](const ChartIndex& now) {
            Chart chart = now.chart();
            chart.tickEvery = rate;
            return chart;
        });
    }
}

void addInputFixes(FixList& list, const Declaration& written) {
    list.changeDeclaration(phrase("Mark it as an input"),
                           [](Declaration& changed) { changed.input = InputKind::Always; });
    list.fixes.back().detail = phrase("the game sets it at any time");
    list.changeDeclaration(phrase("Mark it as an input at the start"),
                           [](Declaration& changed) { changed.input = InputKind::Start; });
    list.fixes.back().detail = phrase("the game chooses its first value");
    if (written.type != Type::Agent && list.ownDeclaration(DeclarationKind::Variable, written.name)) {
        list.addUnlessItBreaks(phrase("Make it a constant"),
                               [position = list.element().index](const ChartIndex& now) {
                                   return withVariableMadeConstant(now.chart(), position);
                               });
        list.fixes.back().detail = phrase("the game cannot set it");
    }
}

} // namespace statewick::inline analysis
