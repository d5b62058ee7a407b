#include "core/assist/code_quick_fixes.h"

#include "core/assist/candidates.h"
#include "core/assist/guessing.h"
#include "core/assist/syntax_quick_fixes.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/label.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"
#include "core/expr/suggest.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline analysis {
namespace {

template <class Named>
std::string nearestName(const std::string& name, const std::vector<Named>& candidates) {
    Suggestion suggestion(name);
    for (const Named& candidate : candidates) {
        if (candidate.name != name) {
            suggestion.consider(candidate.name);
        }
    }
    return suggestion.nearest();
}

/// The `Mood.angry` or the `elapsed(Flee)` whose second name is at `span`.
const Syntax* holderOfSecondName(const Syntax& code, Span span) {
    const bool hasSecondName = code.kind == Syntax::Kind::Member ||
                               (code.kind == Syntax::Kind::Call && !code.literal.text().empty());
    if (hasSecondName && !code.children.empty() && code.children.front().span == span) {
        return &code;
    }
    for (const Syntax& child : code.children) {
        if (const Syntax* holder = holderOfSecondName(child, span)) {
            return holder;
        }
    }
    return nullptr;
}

class QuickFixFinder {
public:
    QuickFixFinder(const Mistake& mistake, std::string_view text, const CodeSite& site)
        : m_mistake(mistake), m_text(text), m_code(mistake.piece.span.of(text)), m_site(site),
          m_scope(site.names), m_span{mistake.error.span.begin - mistake.piece.span.begin,
                                      mistake.error.span.end - mistake.piece.span.begin},
          m_mistakes(reviewCode(text, site)) {}

    std::vector<CodeQuickFix> find() {
        if (!m_mistake.isError) {
            const std::string seconds = fmt::format("{}s", m_span.of(m_code));
            m_found.push_back({phrase("Write {}", quote(seconds)), phrase("seconds"),
                               m_mistake.error.span.replacedIn(m_text, seconds)});
        } else if (m_mistake.piece.role == CodeRole::Event) {
            mendEvent(m_mistake.piece.event);
        } else if (m_mistake.error.kind == CodeError::Kind::UnknownName) {
            mendName();
        } else {
            offerSyntaxFixes();
        }
        return std::move(m_found);
    }

private:
    void mendEvent(const std::string& event) {
        const auto spell = [this](const std::string& name) {
            return m_site.role == CodeRole::Event ? name : eventListText({name});
        };
        if (event.starts_with(doneEventPrefix)) {
            for (const std::string& state :
                 likelyStates(m_site.names.tree, event.substr(doneEventPrefix.size()))) {
                offerName(spell(std::string(doneEventPrefix) + state));
            }
        }
        const CodeRole role = m_site.role == CodeRole::Event ? CodeRole::Event : CodeRole::Events;
        if (const std::string nearest = nearestName(event, candidatesInTrigger(m_site.names, role, {}));
            !nearest.empty()) {
            offerName(spell(nearest));
        }
        offerDeclaration({DeclarationKind::Event, {.name = event, .params = paramsListedAfter(event)}},
                         false);
    }

    /// Those of a trigger such as `hit(damage)`.
    std::vector<Declaration> paramsListedAfter(const std::string& event) const {
        Declaration listed;
        if (!m_code.starts_with(event)) {
            return {};
        }
        const std::string_view list = trimmed(m_code.substr(event.size()));
        if (list.starts_with('(') && list.ends_with(')')) {
            for (const std::string& name : parseNameList(list.substr(1, list.size() - 2), false)) {
                if (isIdentifier(name) && !isBuiltInParam(name) && !hasParam(listed, name)) {
                    listed.params.emplace_back(Declaration{name}).setTypeName(likelyTypeOfParam(event, name));
                }
            }
        }
        return listed.params;
    }

    /// That of another event's param of this name, or else the one that the text reads it as.
    std::string likelyTypeOfParam(const std::string& event, const std::string& name) const {
        if (const int known = m_scope.findParam(name); known >= 0) {
            return typeNameOf(m_site.names, m_site.names.params[known]);
        }
        for (const Mistake& other : m_mistakes) {
            const CodePiece& piece = other.piece;
            const auto syntax = parseCode(piece.span.of(m_text), expectationFor(piece.role).kind);
            const Span span{other.error.span.begin - piece.span.begin,
                            other.error.span.end - piece.span.begin};
            const auto path = syntax ? pathToName(*syntax, span) : std::vector<const Syntax*>();
            if (!path.empty() && path.back()->kind == Syntax::Kind::EventField && path.back()->name == name) {
                const MissingDeclaration guess =
                    guessDeclarations(path, m_site.expectationOf(piece), m_scope, {event}).front();
                return guess.declaration.params.front().typeName();
            }
        }
        return std::string(wordFor(Type::Int));
    }

    void mendName() {
        const Result<Syntax, CodeError> syntax = parseCode(m_code, expectationFor(m_mistake.piece.role).kind);
        const Syntax* holder = syntax ? holderOfSecondName(*syntax, m_span) : nullptr;
        if (holder && holder->kind == Syntax::Kind::Member) {
            return mendEnumValue(holder->name, std::string(holder->children.front().literal.text()));
        }
        if (holder && !m_scope.find(holder->name)) {
            return mendState(holder->literal.text());
        }
        const std::vector<const Syntax*> path =
            syntax ? pathToName(*syntax, m_span) : std::vector<const Syntax*>();
        if (path.empty()) {
            return;
        }
        const Syntax& use = *path.back();
        if (use.kind == Syntax::Kind::InState) {
            return mendState(use.name);
        }
        if (use.kind == Syntax::Kind::Member) {
            return mendEnum(use.name);
        }
        const bool isAssigned = path.size() > 1 && path[path.size() - 2]->kind == Syntax::Kind::Assign &&
                                &use == path[path.size() - 2]->children.data();
        const bool isRead = use.kind == Syntax::Kind::Name && !isAssigned;
        if (isRead && m_scope.findParam(use.name) >= 0) {
            return offerName("event." + use.name);
        }
        if (isRead && offerEnumValues(use.name)) {
            return;
        }
        if (isRead && m_site.names.tree.find(use.name).isUnique()) {
            offerName("in(" + use.name + ')');
        } else if (use.kind == Syntax::Kind::Call && m_scope.findEvent(use.name) >= 0) {
            offerName("send " + use.name);
        }
        offerNearest(use);
        const bool isParam = use.kind == Syntax::Kind::EventField || use.kind == Syntax::Kind::Argument;
        const std::vector<MissingDeclaration> guesses =
            guessDeclarations(path, m_site.expectationOf(m_mistake.piece), m_scope, m_site.eventsFor(m_text));
        if (m_mistake.piece.role == CodeRole::With && !guesses.empty()) {
            return offerConstant(guesses);
        }
        for (const MissingDeclaration& guess : guesses) {
            offerDeclaration(guess, isParam);
        }
    }

    void mendState(std::string_view reference) {
        for (const std::string& state : likelyStates(m_site.names.tree, reference)) {
            offerName(spellStateReference(state));
        }
    }

    void mendEnum(const std::string& name) {
        if (const std::string nearest = nearestName(name, m_site.names.enums); !nearest.empty()) {
            offerName(nearest);
        }
        if (!fromWord<Type>(name)) {
            offerDeclaration({DeclarationKind::Enum, guessEnum(m_site.chart, name, m_text)}, false);
        }
    }

    void mendEnumValue(const std::string& name, const std::string& value) {
        const auto enumeration = std::ranges::find(m_site.names.enums, name, &Definition::Enumeration::name);
        if (enumeration == m_site.names.enums.end()) {
            return;
        }
        if (const std::string nearest = nearestName(value, enumeration->values); !nearest.empty()) {
            offerName(spellEnumValue(nearest));
        }
        if (!value.empty() && declaresName(m_site.chart, DeclarationKind::Enum, name)) {
            m_found.push_back(
                {phrase("Add {} to {}", value, name),
                 {},
                 {},
                 MissingDeclaration{DeclarationKind::Enum, {.name = name, .params = {{value}}}}});
        }
    }

    /// For a value that lacks its enum's name. Returns whether it is one, and not only like one.
    bool offerEnumValues(const std::string& name) {
        bool isValue = false;
        for (const Definition::Enumeration& enumeration : m_site.names.enums) {
            const bool isExact = enumeration.has(name);
            const std::string value = isExact ? name : nearestName(name, enumeration.values);
            const std::size_t before = m_found.size();
            if (!value.empty()) {
                offerName(enumeration.name + '.' + spellEnumValue(value));
            }
            isValue = isValue || (isExact && m_found.size() > before);
        }
        return isValue;
    }

    /// A copy's value can name nothing else.
    void offerConstant(const std::vector<MissingDeclaration>& guesses) {
        const auto guess = std::ranges::find(guesses, DeclarationKind::Constant, &MissingDeclaration::kind);
        Declaration constant = (guess == guesses.end() ? guesses.front() : *guess).declaration;
        if (m_site.wantsList()) {
            constant.value = Json(Json::Array());
        } else if (guesses.front().kind == DeclarationKind::Variable && constant.type == Type::Bool) {
            constant.value = Json(false);
        }
        if (constant.value) {
            offerDeclaration({DeclarationKind::Constant, std::move(constant)}, false);
        }
    }

    void offerNearest(const Syntax& use) {
        std::vector<Token> before = tokenize(m_code.substr(0, m_span.begin));
        before.pop_back();
        const TokenContext context = contextAfter(before, expectationFor(m_mistake.piece.role).kind);
        const std::string nearest =
            nearestName(use.name, candidatesInCode(m_site, m_mistake.piece, before, {}));
        if (!nearest.empty()) {
            offerName(context.kind == TokenContext::Kind::Event ? spellEventName(nearest) : nearest);
        }
    }

    /// Wherever the text has this same mistake, if that leaves it with fewer.
    void offerName(const std::string& name) {
        std::string text = m_text;
        std::for_each(m_mistakes.rbegin(), m_mistakes.rend(), [&](const Mistake& other) {
            if (other.error.message == m_mistake.error.message) {
                text = other.error.span.replacedIn(text, name);
            }
        });
        // Code that does not parse has one mistake, however many it hides.
        const auto unparsed = [](const std::vector<Mistake>& mistakes) {
            return std::ranges::count(mistakes, CodeError::Kind::Syntax,
                                      [](const Mistake& each) { return each.error.kind; });
        };
        const std::vector<Mistake> left = reviewCode(text, m_site);
        if (left.size() < m_mistakes.size() && unparsed(left) <= unparsed(m_mistakes)) {
            m_found.push_back({phrase("Change to {}", name), {}, std::move(text)});
        }
    }

    void offerDeclaration(const MissingDeclaration& guess, bool isParam) {
        const Declaration& declared = guess.declaration;
        const bool isEvent = guess.kind == DeclarationKind::Event;
        const auto hasBuiltInName = [](const Declaration& param) { return isBuiltInParam(param.name); };
        if (isEvent && (declared.name.empty() || isBuiltInEvent(declared.name) ||
                        std::ranges::any_of(declared.params, hasBuiltInName))) {
            return;
        }
        if (!isParam) {
            return m_found.push_back({phrase("Declare {}", declared.name), describeGuess(guess), {}, guess});
        }
        // An event of another file is not this chart's to change.
        if (declaresName(m_site.chart, guess.kind, declared.name) || m_scope.findEvent(declared.name) < 0) {
            const Declaration& param = declared.params.front();
            const std::string detail = phrase("{} param of {}", param.typeName(), declared.name);
            m_found.push_back({phrase("Declare {}", param.name), detail, {}, guess});
        }
    }

    /// The first that leaves the piece with nothing worse than unknown names, and none of those in what it
    /// writes.
    void offerSyntaxFixes() {
        const CodeSite alone{m_site.chart, m_site.names, m_mistake.piece.role, {}, m_site.setting};
        for (const SyntaxQuickFix& fix :
             syntaxQuickFixesFor(m_code, {m_mistake.error.kind, {}, m_span}, m_scope)) {
            const std::string code = fix.span.replacedIn(std::string(m_code), fix.replacement);
            const auto spoils = [this, &fix](const Mistake& left) {
                return left.error.kind != CodeError::Kind::UnknownName ||
                       (m_mistake.error.kind == CodeError::Kind::Type &&
                        left.error.span.begin < fix.span.begin + fix.replacement.size());
            };
            if (!trimmed(code).empty() && std::ranges::none_of(reviewCode(code, alone), spoils)) {
                return m_found.push_back({fix.title, {}, m_mistake.piece.span.replacedIn(m_text, code)});
            }
        }
    }

    const Mistake& m_mistake;
    std::string m_text;
    std::string_view m_code;
    const CodeSite& m_site;
    Scope m_scope;
    /// Of the mistake, in its piece.
    Span m_span;
    std::vector<Mistake> m_mistakes;
    std::vector<CodeQuickFix> m_found;
};

} // namespace

std::vector<CodeQuickFix> codeQuickFixesFor(const Mistake& mistake, std::string_view text,
                                            const CodeSite& site) {
    return QuickFixFinder(mistake, text, site).find();
}

std::vector<std::string> likelyStates(const StateTree& tree, std::string_view reference) {
    if (const StateTree::Match match = tree.find(reference); match.rival != noState) {
        return {tree.shortestReference(match.state), tree.shortestReference(match.rival)};
    }
    const StateIndex nearest = nearestState(tree, reference);
    return nearest == noState ? std::vector<std::string>() : std::vector{tree.shortestReference(nearest)};
}

} // namespace statewick::inline analysis
