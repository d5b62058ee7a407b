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

std::string nearestCandidate(const std::string& name, const std::vector<Candidate>& candidates) {
    Suggestion suggestion(name);
    for (const Candidate& candidate : candidates) {
        if (candidate.name != name) {
            suggestion.consider(candidate.name);
        }
    }
    return suggestion.nearest();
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
        if (const std::string nearest = nearestCandidate(event, candidatesInTrigger(m_site.names, role, {}));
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
                    listed.params.push_back({.name = name, .type = likelyTypeOfParam(event, name)});
                }
            }
        }
        return listed.params;
    }

    /// That of another event's param of this name, or else the one that the text reads it as.
    Type likelyTypeOfParam(const std::string& event, const std::string& name) const {
        if (const int known = m_scope.findParam(name); known >= 0) {
            return m_site.names.params[known].type;
        }
        for (const Mistake& other : m_mistakes) {
            const CodePiece& piece = other.piece;
            const auto syntax = parseCode(piece.span.of(m_text), expectationFor(piece.role).kind);
            const Span span{other.error.span.begin - piece.span.begin,
                            other.error.span.end - piece.span.begin};
            const auto path = syntax ? pathToName(*syntax, span) : std::vector<const Syntax*>();
            if (!path.empty() && path.back()->kind == Syntax::Kind::EventField && path.back()->name == name) {
                const MissingDeclaration guess =
                    guessDeclarations(path, piece.role, m_scope, {event}).front();
                return guess.declaration.params.front().type.value_or(Type::Int);
            }
        }
        return Type::Int;
    }

    void mendName() {
        const CodeKind kind = expectationFor(m_mistake.piece.role).kind;
        const Result<Syntax, CodeError> syntax = parseCode(m_code, kind);
        const std::vector<const Syntax*> path =
            syntax ? pathToName(*syntax, m_span) : std::vector<const Syntax*>();
        if (path.empty()) {
            return;
        }
        const Syntax& use = *path.back();
        if (use.kind == Syntax::Kind::InState) {
            for (const std::string& state : likelyStates(m_site.names.tree, use.name)) {
                offerName(spellStateReference(state));
            }
            return;
        }
        const bool isAssigned = path.size() > 1 && path[path.size() - 2]->kind == Syntax::Kind::Assign &&
                                &use == path[path.size() - 2]->children.data();
        const bool isRead = use.kind == Syntax::Kind::Name && !isAssigned;
        if (isRead && m_scope.findParam(use.name) >= 0) {
            return offerName("event." + use.name);
        }
        if (isRead && m_site.names.tree.find(use.name).isUnique()) {
            offerName("in(" + use.name + ')');
        } else if (use.kind == Syntax::Kind::Call && m_scope.findEvent(use.name) >= 0) {
            offerName("send " + use.name);
        }
        offerNearest(use, kind);
        const bool isParam = use.kind == Syntax::Kind::EventField || use.kind == Syntax::Kind::Argument;
        for (const auto& guess :
             guessDeclarations(path, m_mistake.piece.role, m_scope, m_site.eventsFor(m_text))) {
            offerDeclaration(guess, isParam);
        }
    }

    void offerNearest(const Syntax& use, CodeKind kind) {
        std::vector<Token> before = tokenize(m_code.substr(0, m_span.begin));
        before.pop_back();
        const TokenContext context = contextAfter(before, kind);
        const std::string nearest = nearestCandidate(use.name, candidatesInCode(m_site.names, context, {}));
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
        if (reviewCode(text, m_site).size() < m_mistakes.size()) {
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
            const std::string detail =
                phrase("{} param of {}", wordFor(param.type.value_or(Type::Int)), declared.name);
            m_found.push_back({phrase("Declare {}", param.name), detail, {}, guess});
        }
    }

    /// The first that leaves the piece with nothing worse than unknown names, and none of those in what it
    /// writes.
    void offerSyntaxFixes() {
        const CodeSite alone{m_site.chart, m_site.names, m_mistake.piece.role};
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
