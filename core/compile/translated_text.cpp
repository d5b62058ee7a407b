#include "core/compile/translated_text.h"

#include "core/runtime/machine/text_template.h"

#include <unordered_set>

namespace statewick::inline analysis {

std::vector<std::string> sourceTextsOf(const Definition& definition, const Node& translate) {
    const Node& source = translate.args.front();
    std::vector<std::string> texts;
    std::unordered_set<std::string_view> seen;
    const auto addAll = [&](std::span<const Value> values) {
        for (const Value& value : values) {
            if (!value.text().empty() && seen.insert(value.text()).second) {
                texts.emplace_back(value.text());
            }
        }
    };
    if (source.op != Op::Constant && source.op != Op::Item) {
        addAll({&source.literal, 1});
        return texts;
    }
    addAll(definition.constants[source.index].values);
    for (const Definition::Variant& variant : definition.variants) {
        for (const auto& [constant, values] : variant.constants) {
            addAll(constant == source.index ? values : std::span<const Value>());
        }
    }
    return texts;
}

std::vector<Symbol> placeholdersOf(const Scope& scope, const Node& translate) {
    std::vector<Symbol> symbols;
    const auto note = [&](std::string_view name) -> std::optional<std::string> {
        for (std::size_t tried = 1; tried <= translate.args.size(); ++tried) {
            const std::string_view prefix =
                tried < translate.args.size() ? translate.args[tried].literal.text() : "";
            const std::optional<Symbol> symbol = scope.find(std::string(prefix).append(name));
            if (symbol && symbol->kind <= Symbol::Kind::Constant) {
                symbols.push_back(*symbol);
                break;
            }
        }
        return std::nullopt;
    };
    for (const std::string& text : sourceTextsOf(scope.definition(), translate)) {
        fillPlaceholders(text, note);
    }
    return symbols;
}

} // namespace statewick::inline analysis
