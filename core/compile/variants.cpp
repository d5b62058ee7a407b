#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/compile/declared_values.h"
#include "core/compile/passes.h"
#include "core/expr/suggest.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace statewick::inline analysis {

namespace {

class VariantCompiler {
public:
    explicit VariantCompiler(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition) {
        for (const DeclarationKind kind : {DeclarationKind::Constant, DeclarationKind::Variable}) {
            int index = 0;
            for (const DeclarationOrigin& origin : compilation.declared(kind)) {
                // A value for a local variable is for every copy, but a copy's `with` has the last word.
                if (kind == DeclarationKind::Variable || !origin.isOfCopy) {
                    m_declared[origin.written->name].emplace_back(kind, index);
                }
                ++index;
            }
        }
    }

    void add(const Variant& written) {
        m_origin = {0, Element::variant(static_cast<int>(m_definition.variants.size()))};
        if (written.name.empty()) {
            m_compilation.report(ProblemCode::BadStructure, m_origin, atKey("name"),
                                 phrase("this has no name; give it one"));
        } else if (!m_names.insert(written.name).second) {
            m_compilation.report(ProblemCode::DuplicateName, m_origin, atKey("name"),
                                 phrase("two variants are called {}; rename one", quote(written.name)));
        }
        m_definition.variants.push_back({written.name});
        for (m_item = 0; std::cmp_less(m_item, written.values.size()); ++m_item) {
            addValue(written.values[m_item]);
        }
    }

private:
    void report(ProblemCode code, std::string message, Clue clue = {}) {
        m_compilation.report(code, m_origin, atKey("values", m_item), std::move(message), std::move(clue));
    }

    void addValue(const Json::Member& member) {
        const auto found = m_declared.find(member.key);
        if (found == m_declared.end()) {
            return reportUnknown(member.key);
        }
        Definition::Variant& variant = m_definition.variants.back();
        for (const auto& [kind, index] : found->second) {
            if (kind == DeclarationKind::Constant) {
                const Definition::Constant& constant = m_definition.constants[index];
                if (auto values = valuesOf(member, constant, constant.isList)) {
                    variant.constants.emplace_back(index, std::move(*values));
                }
            } else if (const auto values = valuesOf(member, m_definition.variables[index], false)) {
                variant.variables.emplace_back(index, values->front());
            }
        }
    }

    void reportUnknown(const std::string& name) {
        Suggestion suggestion(name);
        for (const DeclarationKind kind : {DeclarationKind::Constant, DeclarationKind::Variable}) {
            for (const DeclarationOrigin& origin : m_compilation.declared(kind)) {
                if (m_compilation.problems.size() < mostProblemsWithAdvice) {
                    suggestion.consider(origin.written->name);
                }
            }
        }
        report(ProblemCode::UnknownName,
               phrase("there is no constant or variable called {}; {}", quote(name),
                      suggestion.advice(phrase("declare it, or remove this value"))),
               {.other = suggestion.nearest()});
    }

    std::optional<std::vector<Value>> valuesOf(const Json::Member& member, ValueType type, bool isList) {
        if (member.value.isArray() != isList) {
            report(ProblemCode::Type,
                   isList ? phrase("{} is a list; give it one in square brackets", quote(member.key))
                          : phrase("{} is no list; give it one value", quote(member.key)));
            return std::nullopt;
        }
        std::vector<Value> values;
        for (const Json& item : isList ? std::span(member.value.items()) : std::span(&member.value, 1)) {
            const Result<Value, std::string> value = declaredValue(m_definition, type, item, "value");
            if (!value) {
                report(ProblemCode::Type, phrase("for {}, {}", quote(member.key), value.error()));
                return std::nullopt;
            }
            values.push_back(*value);
        }
        return values;
    }

    static constexpr std::size_t mostProblemsWithAdvice = 100;

    Compilation& m_compilation;
    Definition& m_definition;
    std::unordered_map<std::string_view, std::vector<std::pair<DeclarationKind, int>>> m_declared;
    std::unordered_set<std::string_view> m_names;
    Origin m_origin;
    int m_item = 0;
};

} // namespace

/// An included chart's variants are for running it alone, and are left out.
void compileVariants(Compilation& compilation) {
    const std::vector<Variant>& variants = *compilation.files.front().chart.variants;
    if (!variants.empty()) {
        VariantCompiler compiler(compilation);
        std::ranges::for_each(variants, [&compiler](const Variant& variant) { compiler.add(variant); });
    }
}

} // namespace statewick::inline analysis
