#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/code_rules.h"
#include "core/compile/constant_evaluator.h"
#include "core/compile/passes.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace statewick::inline analysis {

namespace {

/// One entry of a `with`.
struct CompiledSetting {
    const StateOrigin* includer;
    int item;
    /// The copy's own constant.
    int constant;
    /// For a list, a Constant node that names another.
    Node value;
};

std::optional<Node> listSetting(Compilation& compilation, const Scope& scope,
                                const CompiledSetting& setting) {
    const Definition::Constant& own = compilation.definition.constants[setting.constant];
    const std::string name(trimmed(setting.includer->written->with[setting.item].code));
    const std::optional<Symbol> symbol = scope.find(name, compilation.parts[setting.includer->part].scopes);
    if (symbol && symbol->kind == Symbol::Kind::Constant) {
        const Definition::Constant& given = compilation.definition.constants[symbol->index];
        compilation.declared(DeclarationKind::Constant)[symbol->index].isUsed = true;
        if (given.isList && ValueType(given) == own) {
            return Node{Op::Constant, own.type, symbol->index};
        }
    }
    compilation.report(ProblemCode::Type, *setting.includer, atKey("with", setting.item),
                       phrase("{} is a list; name a constant that is a list of the same type",
                              quote(setting.includer->written->with[setting.item].constant)));
    return std::nullopt;
}

std::optional<Node> scalarSetting(Compilation& compilation, CodeCompiler& code,
                                  const CompiledSetting& setting) {
    const Expectation expectation = Expectation::of(compilation.definition.constants[setting.constant],
                                                    phraseForLater("this copy's value"));
    const SharedCode compiled = code.compile(setting.includer->written->with[setting.item].code, expectation,
                                             *setting.includer, "with", setting.item);
    const std::optional<std::string> complaint = complaintAboutSetting(compiled ? compiled->tree : Node());
    if (compiled && !complaint) {
        return compiled->tree;
    }
    if (complaint && (!compiled || compiled->tree.op != Op::Absent)) {
        compilation.report(ProblemCode::Type, *setting.includer, atKey("with", setting.item), *complaint);
    }
    return std::nullopt;
}

/// By how many including states are around each, since a copy's values may use those of the copy that it is
/// in.
std::map<std::size_t, std::vector<CompiledSetting>> compileSettingsByDepth(Compilation& compilation,
                                                                           CodeCompiler& code) {
    std::map<std::size_t, std::vector<CompiledSetting>> byDepth;
    const std::vector<DeclarationOrigin>& constants = compilation.declared(DeclarationKind::Constant);
    for (int constant = 0; std::cmp_less(constant, constants.size()); ++constant) {
        if (!constants[constant].isOfCopy) {
            continue;
        }
        const Part& part = compilation.parts[constants[constant].part];
        const StateOrigin& includer = compilation.states[part.root()];
        const std::vector<Setting>& with = includer.written->with;
        const auto item =
            std::ranges::find(with, constants[constant].written->name, &Setting::constant) - with.begin();
        CompiledSetting setting{&includer, static_cast<int>(item), constant, {}};
        const bool isList = compilation.definition.constants[constant].isList;
        if (std::optional<Node> value = isList ? listSetting(compilation, code.scope(), setting)
                                               : scalarSetting(compilation, code, setting)) {
            setting.value = std::move(*value);
            byDepth[part.scopes.size()].push_back(std::move(setting));
        }
    }
    return byDepth;
}

void workOut(Compilation& compilation, const std::vector<CompiledSetting>& settings,
             Definition::Variant* variant) {
    const ConstantEvaluator evaluator(compilation.definition, variant);
    for (const CompiledSetting& setting : settings) {
        Definition::Constant& own = compilation.definition.constants[setting.constant];
        std::vector<Value> values;
        if (own.isList) {
            values = evaluator.valuesOf(setting.value.index);
        } else if (const Result<Value> value = evaluator.evaluate(setting.value);
                   value && std::isfinite(value->asFloat())) {
            values = {*value};
        } else {
            const std::string failure = value ? phrase("this is no finite number") : value.error().message;
            compilation.report(
                ProblemCode::Type, *setting.includer, atKey("with", setting.item),
                variant ? phrase("{}, in the variant {}; change this value", failure, quote(variant->name))
                        : phrase("{}; change this value", failure));
            continue;
        }
        if (!variant) {
            own.values = std::move(values);
        } else if (values != own.values) {
            variant->constants.emplace_back(setting.constant, std::move(values));
        }
    }
}

} // namespace

void compileSettingsOfCopies(Compilation& compilation, CodeCompiler& code) {
    for (const auto& [depth, settings] : compileSettingsByDepth(compilation, code)) {
        workOut(compilation, settings, nullptr);
        for (Definition::Variant& variant : compilation.definition.variants) {
            workOut(compilation, settings, &variant);
        }
    }
}

} // namespace statewick::inline analysis
