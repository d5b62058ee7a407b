#include "core/chart/placeholders.h"

#include "core/base/bounds.h"
#include "core/chart/code_places.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"
#include "core/runtime/machine/text_template.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline charts {
namespace {

/// Goes by tokens, so that a call is found in code that is half typed.
std::vector<Span> argumentSpansAfter(const std::vector<Token>& tokens, std::size_t opening) {
    std::vector<Span> spans;
    std::size_t begin = tokens[opening].span.end;
    int depth = 0;
    for (std::size_t next = opening + 1; next < tokens.size() && depth <= bounds::nesting; ++next) {
        const Token& token = tokens[next];
        if (depth > 0 || !(token.is(",") || token.is(")") || token.kind == Token::Kind::End)) {
            depth += token.is("(") || token.is("[") ? 1 : 0;
            depth -= token.is(")") || token.is("]") ? 1 : 0;
            continue;
        }
        spans.push_back({begin, token.span.begin});
        begin = token.span.end;
        if (!token.is(",")) {
            break;
        }
    }
    return spans;
}

/// Finds the literals of one chart, and the constants of all, whose text reaches a `translate` param.
class TranslatedTexts {
public:
    TranslatedTexts(const Chart& chart, OtherCharts others) {
        std::vector<const Chart*> all{&chart};
        std::ranges::transform(others, std::back_inserter(all),
                               [](const ChartFile& other) { return &other.chart; });
        for (const Chart* each : all) {
            for (const Declaration& function : each->declared(DeclarationKind::Host)) {
                if (std::ranges::any_of(function.params, &Declaration::isTranslated)) {
                    m_functions.try_emplace(function.name, &function);
                }
            }
        }
        // A `with` hands one constant's text on to another, so this repeats until no more are found.
        for (bool hasGrown = !m_functions.empty(); hasGrown;) {
            const std::size_t before = m_constants.size();
            for (const Chart* each : all) {
                const ChartIndex index(*each);
                visitCode(index, [&](const Place& place, const std::string& code, CodeKind) {
                    literalsIn(index, place, code);
                });
            }
            hasGrown = m_constants.size() > before;
        }
    }

    bool areNone() const { return m_functions.empty(); }
    bool hasConstant(const std::string& name) const { return m_constants.contains(name); }

    /// From the last to the first. It notes the constants that it meets.
    std::vector<Span> literalsIn(const ChartIndex& index, const Place& place, const std::string& code) {
        m_literals.clear();
        if (place.key != "with") {
            followCalls(code);
        } else if (hasConstant(index.findState(place.element.id)->with[place.item].constant)) {
            followText(code, {0, code.size()}, true);
        }
        std::ranges::sort(m_literals, std::greater(), &Span::begin);
        return m_literals;
    }

private:
    void followCalls(const std::string& code) {
        // Without a bracket it has no call, and need not be read.
        const std::vector<Token> tokens =
            code.find('(') == std::string::npos ? std::vector<Token>() : tokenize(code);
        for (std::size_t next = 1; next < tokens.size(); ++next) {
            const Token& name = tokens[next - 1];
            const auto function = m_functions.find(name.text);
            if (!tokens[next].is("(") || name.kind != Token::Kind::Word || function == m_functions.end()) {
                continue;
            }
            const std::vector<Declaration>& params = function->second->params;
            const std::vector<Span> arguments = argumentSpansAfter(tokens, next);
            for (std::size_t param = 0; param < std::min(params.size(), arguments.size()); ++param) {
                if (params[param].isTranslated) {
                    followText(code, arguments[param], false);
                }
            }
        }
    }

    void followText(std::string_view code, Span span, bool isJoinedFirst) {
        if (const auto syntax = parseCode(span.of(code), CodeKind::Expression)) {
            follow(*syntax, span.begin, isJoinedFirst);
        }
    }

    /// Text that `+` joins is not translated, unless that happens in a `with`, before the machine runs.
    void follow(const Syntax& syntax, std::size_t offset, bool isJoinedFirst) {
        using Kind = Syntax::Kind;
        if (syntax.kind == Kind::Literal) {
            m_literals.push_back(syntax.span.movedBy(offset));
        } else if (syntax.kind == Kind::Name) {
            m_constants.insert(syntax.name);
        } else if (syntax.kind == Kind::Index) {
            follow(syntax.children.front(), offset, isJoinedFirst);
        } else if (syntax.kind == Kind::Conditional ||
                   (isJoinedFirst && syntax.kind == Kind::Binary && syntax.name == "+")) {
            for (const Syntax& side : std::span(syntax.children).last(2)) {
                follow(side, offset, isJoinedFirst);
            }
        }
    }

    std::unordered_map<std::string_view, const Declaration*> m_functions;
    /// Variables get in too, so ask only about constants.
    std::unordered_set<std::string> m_constants;
    std::vector<Span> m_literals;
};

/// Gives a placeholder's new name, or nothing to leave it.
using PlaceholderRenamer = std::function<std::optional<std::string>(const Place&, std::string_view name)>;

/// If the place has an offset, it is that of the text.
std::string textWithRenamed(std::string_view text, const Place& place, const PlaceholderRenamer& rename) {
    return fillPlaceholders(text, [&](std::string_view name) -> std::optional<std::string> {
        Place exact = place;
        if (exact.offset) {
            *exact.offset += static_cast<std::size_t>(name.data() - text.data());
        }
        const std::optional<std::string> renamed = rename(exact, name);
        return renamed ? std::optional('{' + *renamed + '}') : std::nullopt;
    });
}

Json valueWithRenamed(const Json& value, const Place& place, const PlaceholderRenamer& rename) {
    if (!value.isArray()) {
        return value.isString() ? Json(textWithRenamed(value.text(), place, rename)) : value;
    }
    Json::Array items;
    for (const Json& item : value.items()) {
        items.push_back(valueWithRenamed(item, place, rename));
    }
    return items;
}

Chart withEachPlaceholder(const Chart& chart, OtherCharts others, const PlaceholderRenamer& rename) {
    TranslatedTexts texts(chart, others);
    if (texts.areNone()) {
        return chart;
    }
    const ChartIndex index(chart);
    std::vector<std::pair<Place, std::string>> changes;
    visitCode(index, [&](Place place, std::string code, CodeKind) {
        if (code.find('{') == std::string::npos) {
            return;
        }
        for (const Span& literal : texts.literalsIn(index, place, code)) {
            place.offset = literal.begin;
            code = literal.replacedIn(code, textWithRenamed(literal.of(code), place, rename));
        }
        changes.emplace_back(std::move(place), std::move(code));
    });
    Chart result = withCodeAt(index, changes);

    int position = 0;
    for (Declaration& constant : result.editDeclared(DeclarationKind::Constant)) {
        const Place place{Element::declaration(DeclarationKind::Constant, position++), "value"};
        if (constant.value && texts.hasConstant(constant.name)) {
            constant.value = valueWithRenamed(*constant.value, place, rename);
        }
    }
    position = 0;
    for (Variant& variant : result.variants.edit()) {
        Place place{Element::variant(position++), "values"};
        for (Json::Member& member : variant.values) {
            if (texts.hasConstant(member.key) &&
                findDeclared(chart, others, DeclarationKind::Constant, member.key)) {
                member.value = valueWithRenamed(member.value, place, rename);
            }
            ++place.item;
        }
    }
    return result;
}

} // namespace

std::vector<Placeholder> findPlaceholders(const Chart& chart, OtherCharts others) {
    std::vector<Placeholder> found;
    withEachPlaceholder(chart, others, [&found](const Place& place, std::string_view name) {
        found.push_back({std::string(name), place});
        return std::nullopt;
    });
    return found;
}

Chart withPlaceholdersRenamed(const Chart& chart, OtherCharts others, const std::string& from,
                              const std::string& to) {
    return withEachPlaceholder(chart, others, [&](const Place&, std::string_view name) {
        return name == from ? std::optional(to) : std::nullopt;
    });
}

bool isTranslatedConstant(const Chart& chart, OtherCharts others, const std::string& name) {
    return TranslatedTexts(chart, others).hasConstant(name);
}

} // namespace statewick::inline charts
