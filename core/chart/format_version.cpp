#include "core/chart/format_version.h"

#include "core/base/text.h"
#include "core/chart/code_places.h"
#include "core/expr/mentions.h"

#include <algorithm>

namespace statewick::inline charts {

namespace {

bool hasNewerKey(const Declaration& declaration, bool alwaysHasId) {
    return !declaration.enumName.empty() || declaration.input != InputKind::None || declaration.isLocal ||
           declaration.isTask || !declaration.canFail || !declaration.changes.empty() ||
           declaration.isTranslated || (!alwaysHasId && !declaration.id.empty()) ||
           std::ranges::any_of(declaration.params,
                               [](const Declaration& param) { return hasNewerKey(param, false); });
}

bool hasNewerKey(const Shared<State>& state) {
    return !state->task.empty() || !state->with.empty() || state->keepsIds || state->rests ||
           std::ranges::any_of(state->children,
                               [](const Shared<State>& child) { return hasNewerKey(child); });
}

bool hasNewerKey(const Transition& transition) {
    return (transition.repeats && !transition.after.empty()) || transition.isRationed() ||
           transition.resume || std::ranges::count(transition.on, failedEventName) > 0;
}

bool declaresValue(const Chart& chart, const std::string& name) {
    return std::ranges::any_of(declarationKinds, [&](DeclarationKind kind) {
        return kind != DeclarationKind::Event &&
               std::ranges::count(chart.declared(kind), name, &Declaration::name) > 0;
    });
}

bool hasNewerWord(const Chart& chart) {
    std::vector<std::string> words{"elapsed", "resumed"};
    std::erase_if(words, [&](const std::string& word) { return declaresValue(chart, word); });
    const auto isNewer = [&](const Mention& mention) {
        return mention.kind == Mention::Kind::EnumValue ||
               (mention.kind == Mention::Kind::Declaration && std::ranges::count(words, mention.name) > 0);
    };
    bool isFound = false;
    visitCode(ChartIndex(chart), [&](const Place&, const std::string& code, CodeKind kind) {
        // Parsing all code would slow every save.
        const auto holds = [&code](std::string_view part) { return code.find(part) != std::string::npos; };
        isFound = isFound || ((holds(".") || std::ranges::any_of(words, holds)) &&
                              std::ranges::any_of(findMentions(code, kind), isNewer));
    });
    return isFound;
}

} // namespace

int formatVersionFor(const Chart& chart) {
    const auto declaresNewer = [&](DeclarationKind kind) {
        return std::ranges::any_of(chart.declared(kind), [kind](const Declaration& declaration) {
            return kind == DeclarationKind::Enum ||
                   hasNewerKey(declaration, kind == DeclarationKind::Variable);
        });
    };
    const bool isNewer =
        !chart.variants->empty() || std::ranges::any_of(declarationKinds, declaresNewer) ||
        hasNewerKey(chart.root) ||
        std::ranges::any_of(*chart.transitions, [](const auto& each) { return hasNewerKey(*each); }) ||
        hasNewerWord(chart);
    return isNewer ? 2 : 1;
}

bool isAmongKeys(std::string_view key, std::string_view keys) {
    return std::ranges::count(split(keys, ' '), key) > 0;
}

Json::Object unknownKeysIn(int version, Json::Object unknown, std::string_view newerKeys) {
    for (Json::Member& member : unknown) {
        if (version > 1 && !member.key.empty() && isAmongKeys(member.key, newerKeys)) {
            std::string key = member.key + " (ignored)";
            while (std::ranges::count(unknown, key, &Json::Member::key) > 0) {
                key += '_';
            }
            member.key = std::move(key);
        }
    }
    return unknown;
}

} // namespace statewick::inline charts
