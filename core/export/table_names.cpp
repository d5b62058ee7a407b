#include "core/export/table_names.h"

#include "core/base/text.h"
#include "core/chart/ids.h"
#include "core/export/source_text.h"

#include <fmt/format.h>

namespace statewick::inline exports {
namespace {

/// With words for its operators, so that `hp > 3` and `hp < 3` get different names.
std::string spokenCode(std::string text) {
    constexpr std::pair<std::string_view, std::string_view> operators[] = {
        {"&&", " and "},      {"||", " or "},  {"==", " is "},       {"!=", " is not "}, {"<=", " at most "},
        {">=", " at least "}, {"+=", " add "}, {"-=", " subtract "}, {"<", " below "},   {">", " above "}};
    for (const auto& [sign, word] : operators) {
        for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at)) {
            text.replace(at, sign.size(), word);
        }
    }
    return text;
}

} // namespace

TableNames::TableNames(const Definition& definition) : m_definition(definition) {
    const auto reserve = [this](const auto& declared) {
        for (const auto& each : declared) {
            m_taken.reserve(each.name);
        }
    };
    reserve(definition.guards);
    reserve(definition.actions);
    reserve(definition.host);
}

std::string TableNames::ofGuard(const SharedCode& guard) {
    if (!guard) {
        return {};
    }
    listNamedPieces(guard->tree);
    const std::string name = ownName(guard->tree, guard->text, guards);
    return name.empty() ? madeUpName(guard->text, "if", guards) : name;
}

std::string TableNames::ofAction(std::initializer_list<SharedCode> blocks) {
    std::vector<std::string> texts;
    const Node* last = nullptr;
    for (const SharedCode& block : blocks) {
        if (block) {
            listNamedPieces(block->tree);
            texts.push_back(block->text);
            last = &block->tree;
        }
    }
    if (!last) {
        return {};
    }
    const bool isOneStatement = texts.size() == 1 && last->op == Op::Block && last->args.size() == 1;
    const std::string name = isOneStatement ? ownName(last->args.front(), texts.front(), actions) : "";
    return name.empty() ? madeUpName(join(texts, "\n"), "do", actions) : name;
}

/// Empty unless the code does nothing but call something that the chart names, without arguments.
std::string TableNames::ownName(const Node& code, const std::string& text, Json::Object& list) {
    if (code.op == Op::Guard || code.op == Op::Action) {
        return (code.op == Op::Guard ? m_definition.guards : m_definition.actions)[code.index].name;
    }
    if ((code.op != Op::Query && code.op != Op::Command) || !code.args.empty()) {
        return {};
    }
    const std::string& name = m_definition.host[code.index].name;
    if (m_listed.insert(name).second) {
        list.push_back({name, text});
    }
    return name;
}

/// It follows from the text, so a game notices when the code that it stands in for has changed.
std::string TableNames::madeUpName(const std::string& text, std::string_view prefix, Json::Object& list) {
    constexpr std::size_t longestStem = 32;
    std::string& name = m_madeUp[fmt::format("{} {}", prefix, text)];
    if (name.empty()) {
        std::string stem =
            identifierFor(spokenCode(text.substr(0, validUtf8Length(text.substr(0, 4 * longestStem)))),
                          NameCase::Snake, prefix);
        if (stem.size() > longestStem) {
            stem.resize(stem.rfind('_', longestStem));
        }
        name = m_taken.take(fmt::format("{}_{}", stem, derivedId(text).substr(0, 4)));
        list.push_back({name, text});
    }
    return name;
}

void TableNames::listNamedPieces(const Node& node) {
    if (node.op == Op::Guard || node.op == Op::Action) {
        const bool isGuard = node.op == Op::Guard;
        const Definition::NamedCode& named =
            (isGuard ? m_definition.guards : m_definition.actions)[node.index];
        if (m_listed.insert(named.name).second) {
            (isGuard ? guards : actions).push_back({named.name, named.code->text});
            listNamedPieces(named.code->tree);
        }
    }
    for (const Node& operand : node.args) {
        listNamedPieces(operand);
    }
}

} // namespace statewick::inline exports
