#include "core/import/diagram/dot_outline.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/expr/suggest.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

#include <unordered_set>

namespace statewick::importing {
namespace {

struct DotToken {
    /// Without its quotes.
    std::string_view text = {};
    std::size_t offset = 0;
    bool isName = false;

    bool is(std::string_view sign) const { return !isName && text == sign; }
    bool isEdge() const { return is("->") || is("--"); }
    bool isKeyword(std::string_view word) const {
        return isName && text.size() == word.size() && lowerCaseAscii(text) == word;
    }
};

class DotScanner {
public:
    explicit DotScanner(std::string_view text) : m_text(text) {}

    std::optional<DotToken> next() {
        skipComments();
        if (m_at >= m_text.size()) {
            return std::nullopt;
        }
        const std::size_t begin = m_at;
        const char first = m_text[m_at++];
        if (first == '"' || first == '<') {
            for (int open = 1; open > 0 && m_at < m_text.size(); ++m_at) {
                const char byte = m_text[m_at];
                m_at += first == '"' && byte == '\\' ? 1 : 0;
                open += byte == (first == '"' ? '"' : '>') ? -1 : byte == first ? 1 : 0;
            }
            return DotToken{m_text.substr(begin + 1, m_at - begin - 2), begin, true};
        }
        const bool isEdge = m_text.substr(begin).starts_with("->") || m_text.substr(begin).starts_with("--");
        const bool isName = !isEdge && (isWordByte(first) || first == '.' || first == '-');
        m_at += isEdge ? 1 : 0;
        while (isName && m_at < m_text.size() && (isWordByte(m_text[m_at]) || m_text[m_at] == '.')) {
            ++m_at;
        }
        return DotToken{m_text.substr(begin, m_at - begin), begin, isName};
    }

private:
    void skipComments() {
        while ((m_at = m_text.find_first_not_of(" \t\n", m_at)) < m_text.size()) {
            const std::string_view rest = m_text.substr(m_at);
            if (!rest.starts_with('#') && !rest.starts_with("//") && !rest.starts_with("/*")) {
                return;
            }
            const std::string_view closing = rest.starts_with("/*") ? "*/" : "\n";
            m_at += std::min(rest.find(closing, closing.size()), rest.size()) + closing.size();
        }
    }

    std::string_view m_text;
    std::size_t m_at = 0;
};

/// An edge between two lists or subgraphs stands for one between each two of their nodes, so a short text can
/// ask for millions. The counts here are never too low.
class DotOutliner {
public:
    explicit DotOutliner(std::string_view text) : m_text(text) {}

    std::vector<DotOutline> outline() {
        DotScanner scanner(m_text);
        while (const std::optional<DotToken> token = scanner.next()) {
            if (m_groups.size() == 1 && (m_graphs.empty() || m_graphs.back().end != m_text.size())) {
                if (!token->isName) {
                    continue;
                }
                m_graphs.push_back({.begin = token->offset, .end = m_text.size()});
                m_edgeCount = 0;
            }
            read(*token);
            m_previous = *token;
        }
        return std::move(m_graphs);
    }

private:
    struct Group {
        std::string_view name = {};
        std::size_t nodes = 0;
        // The sizes of the two sides of the edge that is being written.
        std::size_t tails = 0;
        std::size_t heads = 0;
    };

    void refuseIf(bool isPastLimit, const DotToken& token, std::string (*message)()) {
        if (isPastLimit && !m_graphs.back().refusal) {
            m_graphs.back().refusal = errorAt(m_text, token.offset, message());
        }
    }

    void addToSide(std::size_t nodes, const DotToken& token) {
        Group& group = m_groups.back();
        group.nodes += nodes;
        group.heads += nodes;
        m_edgeCount += group.tails * nodes;
        refuseIf(m_edgeCount > bounds::transitions, token, tooManyTransitions);
    }

    void readName(const DotToken& token) {
        if (m_previous.is(":") || m_previous.is("+") || m_previous.is("=") ||
            m_previous.isKeyword("subgraph")) {
            m_graphs.back().names.try_emplace(token.text, token.offset);
            return;
        }
        if (m_previous.isEdge()) {
            m_graphs.back().edges.insert({{m_lastName, token.text}, m_previous.offset});
        } else if (!m_previous.is(",")) {
            m_groups.back().tails = m_groups.back().heads = 0;
        }
        m_lastName = token.text;
        m_graphs.back().names.try_emplace(token.text, token.offset);
        addToSide(1, token);
        refuseIf(m_graphs.back().names.size() > 2 * std::size_t{bounds::states}, token, tooManyStates);
    }

    void read(const DotToken& token) {
        // Graphviz gives every node and edge room for each attribute that any has.
        constexpr std::size_t mostAttributes = 200;
        if (token.is("=")) {
            m_attributes.insert(m_previous.text);
            refuseIf(m_attributes.size() > mostAttributes, token,
                     [] { return phrase("this is past the limit of 200 kinds of attribute; remove some"); });
        } else if (token.is("[") || token.is("]")) {
            m_isInAttributes = token.is("[");
        } else if (token.is("{")) {
            if (m_groups.size() == 1 && !m_previous.isKeyword("digraph") && !m_previous.isKeyword("graph")) {
                m_graphs.back().name = m_previous.text;
            }
            m_groups.push_back(
                {m_previous.isName && !m_previous.isKeyword("subgraph") ? m_previous.text : ""});
            refuseIf(m_groups.size() > bounds::nesting + 2, token, nestedTooDeeply);
        } else if (token.is("}") && m_groups.size() > 1) {
            const Group group = m_groups.back();
            m_groups.pop_back();
            addToSide(group.name.empty() ? group.nodes : m_sizes[group.name] += group.nodes, token);
            m_graphs.back().end = m_groups.size() == 1 ? token.offset : m_graphs.back().end;
        } else if (token.isEdge()) {
            m_groups.back().tails = std::exchange(m_groups.back().heads, 0);
        } else if (token.is(";")) {
            m_groups.back().tails = m_groups.back().heads = 0;
        } else if (token.isName && !m_isInAttributes) {
            readName(token);
        }
    }

    std::string_view m_text;
    std::vector<DotOutline> m_graphs;
    std::vector<Group> m_groups{Group()};
    std::unordered_map<std::string_view, std::size_t> m_sizes;
    std::unordered_set<std::string_view> m_attributes;
    DotToken m_previous;
    std::string_view m_lastName;
    std::size_t m_edgeCount = 0;
    bool m_isInAttributes = false;
};

} // namespace

bool startsAsDot(std::string_view text) {
    DotScanner scanner(text);
    const auto next = [&] { return scanner.next().value_or(DotToken()); };
    DotToken token = next();
    token = token.isKeyword("strict") ? next() : token;
    if (!token.isKeyword("digraph") && !token.isKeyword("graph")) {
        return false;
    }
    token = next();
    return token.is("{") || (token.isName && next().is("{"));
}

std::vector<DotOutline> outlineDotGraphs(std::string_view text) {
    return DotOutliner(text).outline();
}

} // namespace statewick::importing
