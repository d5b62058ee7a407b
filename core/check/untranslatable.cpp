#include "core/check/finders.h"

#include "core/base/phrase.h"
#include "core/chart/code_places.h"
#include "core/check/code_walk.h"
#include "core/check/translatable_text.h"
#include "core/compile/translated_text.h"
#include "core/expr/enumerations.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"
#include "core/runtime/machine/text_template.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

/// Whether an expression's value may hold text that the designer wrote.
bool holdsWrittenText(const Definition& definition, const Node& value) {
    if (typeOf(definition, value) != Type::String) {
        return false;
    }
    if (value.op == Op::Add || value.op == Op::Conditional) {
        return std::ranges::any_of(value.args,
                                   [&](const Node& part) { return holdsWrittenText(definition, part); });
    }
    return value.op == Op::Constant || value.op == Op::Item ||
           (value.op == Op::Literal && !trimmed(value.literal.text()).empty());
}

class UntranslatableFinder {
public:
    explicit UntranslatableFinder(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition), m_scope(m_definition),
          m_isGivenText(m_definition.variables.size()) {
        m_definition.forEachCode([this](const Code& code) {
            forEachNode(code.tree, [this](const Node& node) {
                if (node.op == Op::Assign && holdsWrittenText(m_definition, node.args[0])) {
                    m_isGivenText[node.index] = true;
                }
            });
        });
    }

    template <class AnyOrigin>
    void searchArguments(const Code& code, const AnyOrigin& origin, const char* key) {
        const auto syntax = parseCode(code.text, codeKindOf(key).value_or(CodeKind::Expression));
        for (const Syntax* argument :
             syntax ? translatedArgumentsIn(*syntax, m_scope) : std::vector<const Syntax*>()) {
            const Place place{{}, key, 0, argument->span.begin};
            const std::optional<Symbol> named =
                argument->kind == Syntax::Kind::Name ? find(argument->name, origin) : std::nullopt;
            if (joinsText(*argument)) {
                const std::string joined(argument->span.of(code.text));
                m_compilation.report(ProblemCode::Untranslatable, origin, place,
                                     phrase("text that is built with + cannot be translated; write {} as one "
                                            "text, with each name in braces",
                                            quote(joined)),
                                     {.other = joined});
            } else if (named && named->kind == Symbol::Kind::Variable && m_isGivenText[named->index]) {
                m_compilation.report(ProblemCode::Untranslatable, origin, place,
                                     phrase("text that the chart puts into the variable {} is not "
                                            "translated; give the call the text itself or a constant, "
                                            "or write {} if it should stay as it is",
                                            quote(argument->name), quote('{' + argument->name + '}')));
            }
        }
    }

    template <class AnyOrigin>
    void searchPlaceholders(const Code& code, const AnyOrigin& origin, const char* key) {
        const auto check = [&](std::string_view name) -> std::optional<std::string> {
            if (const std::optional<std::string> complaint = complaintAbout(std::string(name), origin)) {
                m_compilation.report(ProblemCode::Surprise, origin, atKey(key), *complaint,
                                     {.other = '{' + std::string(name) + '}'});
            }
            return std::nullopt;
        };
        forEachNode(code.tree, [&](const Node& node) {
            for (const std::string& text :
                 node.op == Op::Translate ? sourceTextsOf(m_definition, node) : std::vector<std::string>()) {
                fillPlaceholders(text, check);
            }
        });
    }

private:
    std::optional<Symbol> find(const std::string& name, const Origin& origin) const {
        return m_scope.find(name, m_compilation.parts[origin.part].scopes);
    }

    /// Braces around anything but a name, as in `{0}`, are the game's own business.
    std::optional<std::string> complaintAbout(const std::string& name, const Origin& origin) {
        const std::optional<Symbol> symbol = find(name, origin);
        const bool isParam = name.starts_with("event.") || (!symbol && m_scope.findParam(name) >= 0);
        if ((!isParam && !isIdentifier(name)) || (symbol && fillsPlaceholder(m_definition, *symbol))) {
            return std::nullopt;
        }
        const std::string written = quote('{' + name + '}');
        if (isParam || (symbol && symbol->kind > Symbol::Kind::Constant)) {
            return phrase("{} stays as it is written, since only a variable or a constant is filled in; keep "
                          "the value in a variable, and name that",
                          written);
        }
        if (symbol) {
            return phrase("{} stays as it is written, since a float, an agent or a list is not filled in; "
                          "keep the value in an int or a string, and name that",
                          written);
        }
        const std::string nearest = m_suggestionsLeft-- > 0 ? likelyPlaceholder(m_scope, name) : "";
        return phrase("{} stays as it is written, since no variable or constant has that name; {}", written,
                      nearest.empty() ? phrase("declare it") : phrase("did you mean {}?", quote(nearest)));
    }

    Compilation& m_compilation;
    const Definition& m_definition;
    Scope m_scope;
    std::vector<bool> m_isGivenText;
    /// Each costs a pass over all names.
    int m_suggestionsLeft = 100;
};

} // namespace

void findUntranslatableText(Compilation& compilation) {
    const auto translates = [](const Definition::HostFunction& function) {
        return std::ranges::any_of(function.params, &Definition::Field::isTranslated);
    };
    if (std::ranges::none_of(compilation.definition.host, translates)) {
        return;
    }
    UntranslatableFinder finder(compilation);
    forEachCode(compilation, [&finder](const Code& code, const auto& origin, const char* key) {
        finder.searchArguments(code, origin, key);
        finder.searchPlaceholders(code, origin, key);
    });
}

} // namespace statewick::inline analysis
