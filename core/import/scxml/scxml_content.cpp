#include "core/import/scxml/scxml_content.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/import/code/code_reader.h"
#include "core/import/model/words.h"
#include "core/import/scxml/own_scxml.h"

#include <algorithm>
#include <map>

namespace statewick::importing {
namespace {

ForeignCode expressionOf(pugi::xml_node node, const char* attribute) {
    return readExpression(attributeOf(node, attribute), Dialect::Scxml, offsetOf(node));
}

/// An attribute, or its `expr` twin if that is a string. Nothing if it is only known when the machine runs.
std::optional<std::string> constantOf(pugi::xml_node node, const std::string& attribute) {
    const std::string twin = attribute + "expr";
    if (attributeOf(node, twin.c_str()).empty()) {
        return attributeOf(node, attribute.c_str());
    }
    const ForeignCode code = expressionOf(node, twin.c_str());
    const bool isText = code.kind == CodeShape::Literal && code.literal.type() == Type::String;
    return isText ? std::optional(std::string(code.literal.text())) : std::nullopt;
}

ForeignCode assignmentOf(pugi::xml_node node) {
    const ForeignCode location = expressionOf(node, "location");
    if (location.kind != CodeShape::Name) {
        return {CodeShape::Unreadable};
    }
    const std::string expression = attributeOf(node, "expr");
    return ForeignCode::assignment(
        location.name,
        readExpression(expression.empty() ? textOf(node) : expression, Dialect::Scxml, offsetOf(node)));
}

ForeignCode logOf(pugi::xml_node node) {
    const std::string label = attributeOf(node, "label");
    return attributeOf(node, "expr").empty()
               ? ForeignCode::holding(CodeShape::Log, {}, ForeignCode::of(label))
               : ForeignCode::holding(CodeShape::Log, label, expressionOf(node, "expr"));
}

ForeignCode customActionOf(pugi::xml_node node) {
    const std::string name = attributeOf(node, "name");
    ForeignCode call{CodeShape::Call, name.empty() ? std::string(localNameOf(node)) : name};
    for (const pugi::xml_attribute attribute : node.attributes()) {
        if (const std::string_view key = attribute.name(); key != "name" && !key.starts_with("xmlns")) {
            call.children.push_back(ForeignCode::holding(CodeShape::Argument, identifierFrom(key),
                                                         ForeignCode::of(asValidText(attribute.value()))));
        }
    }
    if (const std::string text = textOf(node); !text.empty()) {
        call.children.push_back(ForeignCode::holding(CodeShape::Argument, "text", ForeignCode::of(text)));
    }
    return call;
}

bool isEditorInfo(pugi::xml_node node) {
    const std::string_view name = localNameOf(node);
    return node.type() != pugi::node_element || name == "editorinfo" || name == "metadata";
}

void keepOnly(ForeignCode& code, CodeShape kind) {
    std::erase_if(code.children, [kind](const ForeignCode& child) { return child.kind != kind; });
}

} // namespace

ForeignCode delayOf(pugi::xml_node node) {
    if (const std::optional<std::string> time = constantOf(node, "delay")) {
        if (time->empty()) {
            return {};
        }
        ForeignCode code = readExpression(withReplaced(*time, " ", ""), Dialect::Scxml, offsetOf(node));
        const bool isTime = code.kind == CodeShape::Literal && isNumeric(code.literal.type());
        return isTime ? code : ForeignCode::unreadable(*time, offsetOf(node));
    }
    ForeignCode code = expressionOf(node, "delayexpr");
    if (code.kind == CodeShape::Binary && code.name == "+" && code.children[1].kind == CodeShape::Literal) {
        const std::string_view unit = code.children[1].literal.text();
        if (unit == "ms") {
            return std::move(code.children[0]).readFrom(code.written, code.offset);
        }
        if (unit == "s") {
            code.name = "*";
            code.children[1] = ForeignCode::of(1000);
        }
    }
    return code;
}

ForeignCode conditionOf(pugi::xml_node node) {
    return attributeOf(node, "cond").empty() ? ForeignCode() : expressionOf(node, "cond");
}

ScxmlContent::ScxmlContent(const ScxmlDocument& document, ForeignMachine& machine)
    : m_document(document), m_machine(machine) {}

ForeignCode ScxmlContent::block(pugi::xml_node holder, NoteOwner owner) {
    ForeignCode code;
    for (const pugi::xml_node node : holder.children()) {
        code.append(statement(node, owner, 1));
    }
    return code;
}

ForeignCode ScxmlContent::statement(pugi::xml_node node, NoteOwner owner, int depth) {
    if (isEditorInfo(node) || (m_machine.own && isSupport(node))) {
        return {};
    }
    const std::string_view tag = m_document.tagOf(node);
    if (tag == "script") {
        return script(node, owner);
    }
    if (tag == "if" && depth < bounds::nesting / 2) {
        return branches(node, owner, depth);
    }
    ForeignCode code{CodeShape::Unreadable};
    if (tag.empty()) {
        code = customActionOf(node);
    } else if (tag == "raise") {
        code = {CodeShape::Raise, attributeOf(node, "event")};
    } else if (tag == "send") {
        code = send(node);
    } else if (tag == "assign") {
        code = assignmentOf(node);
    } else if (tag == "log") {
        code = logOf(node);
    } else if (const auto id = constantOf(node, "sendid"); tag == "cancel" && id && !id->empty()) {
        code = {CodeShape::Cancel, *id};
        m_cancelledIds.insert(*id);
    } else if (tag == "foreach") {
        code.name = phrase("<foreach> is left out, as a chart has no loops; call the game for it");
    } else if (tag == "if") {
        code.name = phrase("this <if> is left out, as it is nested too deeply; flatten it");
    }
    return std::move(code).readFrom(markupOf(node), offsetOf(node));
}

ForeignCode ScxmlContent::branches(pugi::xml_node node, NoteOwner owner, int depth) {
    ForeignCode code{CodeShape::If, {}, {expressionOf(node, "cond"), {CodeShape::Block}}};
    bool isInElse = false;
    for (const pugi::xml_node child : node.children()) {
        const std::string_view tag = m_document.tagOf(child);
        if (tag != "elseif" && tag != "else") {
            code.children.back().append(statement(child, owner, depth + 1));
            continue;
        }
        if (isInElse) {
            // Nothing after an <else> can be reached.
            break;
        }
        isInElse = tag == "else";
        if (!isInElse) {
            code.children.push_back(expressionOf(child, "cond"));
        }
        code.children.push_back({CodeShape::Block});
        if (child.first_child()) {
            m_machine.lose(
                owner, offsetOf(child),
                phrase("what is inside <{}> is left out; close the element, and put its actions after it",
                       tag),
                markupOf(child));
        }
    }
    return code;
}

ForeignCode ScxmlContent::script(pugi::xml_node node, NoteOwner owner) {
    if (const std::string source = attributeOf(node, "src"); !source.empty()) {
        return ForeignCode::unreadable(
            markupOf(node), offsetOf(node),
            phrase("the script {} is left out, as other files are never read; call the game for it",
                   quote(source)));
    }
    const std::string text = m_machine.own && isSupport(node) ? "" : textOf(node);
    if (ForeignCode send = m_machine.own ? sendInScript(text, offsetOf(node)) : ForeignCode()) {
        return send;
    }
    ForeignCode code = text.empty() ? ForeignCode() : readStatements(text, Dialect::Scxml, offsetOf(node));
    const auto isCall = [](const ForeignCode& each) {
        return each.kind == CodeShape::Call || each.kind == CodeShape::Log;
    };
    if (!std::ranges::all_of(code.children, isCall)) {
        m_machine.lose(
            owner, offsetOf(node),
            phrase("a chart runs no script, so {} is rewritten in the chart's language; compare the two",
                   quote(text)),
            text);
    }
    return code;
}

void ScxmlContent::addArguments(ForeignCode& call, pugi::xml_node node) const {
    const auto add = [&](const std::string& name, ForeignCode value) {
        call.children.push_back(ForeignCode::holding(
            CodeShape::Argument, call.kind == CodeShape::Call ? identifierFrom(name) : paramNameFrom(name),
            std::move(value)));
    };
    for (const std::string& name : listOf(node, "namelist")) {
        add(name, readExpression(name, Dialect::Scxml, offsetOf(node)));
    }
    for (const pugi::xml_node child : node.children()) {
        if (m_document.tagOf(child) == "param") {
            add(attributeOf(child, "name"),
                expressionOf(child, child.attribute("expr") ? "expr" : "location"));
        }
    }
}

ForeignCode ScxmlContent::send(pugi::xml_node node) {
    const std::optional<std::string> event = constantOf(node, "event");
    const std::optional<std::string> target = constantOf(node, "target");
    const std::optional<std::string> type = constantOf(node, "type");
    if (!event || !target || !type) {
        return {CodeShape::Unreadable,
                phrase("this <send> is left out, as its event or its target is only known "
                       "when it runs; write one send for each, or call the game")};
    }
    ForeignCode code{*target == "#_internal" ? CodeShape::Raise : CodeShape::Send, *event};
    addArguments(code, node);
    ForeignCode delay = delayOf(node);
    const bool isToItself = (type->empty() || *type == "scxml" || type->ends_with("#SCXMLEventProcessor")) &&
                            (target->empty() || code.kind == CodeShape::Raise);
    if (event->empty() || (delay && (!isToItself || code.kind == CodeShape::Raise))) {
        return {CodeShape::Unreadable};
    }
    code.kind = isToItself ? code.kind : CodeShape::Call;
    if (delay) {
        code.children.push_back(ForeignCode::holding(CodeShape::After, {}, std::move(delay)));
        code.children.push_back({CodeShape::Label, attributeOf(node, "id")});
    }
    const auto isContent = [this](pugi::xml_node child) { return m_document.tagOf(child) == "content"; };
    if (node.find_child(isContent) || node.attribute("idlocation")) {
        code = std::move(code).readFrom(markupOf(node), offsetOf(node));
        code.append({CodeShape::Unreadable,
                     phrase("{} is sent without its <content> or 'idlocation'; give it params, "
                            "and an 'id'",
                            quote(*event))});
    }
    return code;
}

void ScxmlContent::invoke(pugi::xml_node node, StateNumber state) {
    std::string id = attributeOf(node, "id");
    const std::string source = constantOf(node, "src").value_or(attributeOf(node, "srcexpr"));
    std::string_view name = source;
    takeSign(name, "file:");
    const bool isAnotherFile = name.ends_with(".scxml");
    name = isAnotherFile ? name.substr(0, name.rfind('.')).substr(name.rfind('/') + 1) : name;
    id = id.empty() ? (name.empty() ? m_machine.states[state].name : std::string(name)) : id;

    ForeignCode call{CodeShape::Call, name.empty() ? id : std::string(name)};
    addArguments(call, node);
    const auto loseIf = [&](bool applies, const char* what) {
        if (applies) {
            m_machine.lose({state}, offsetOf(node),
                           phrase("this <invoke> only calls the game, so {} is left out; do that in the game",
                                  phraseOf(what)),
                           markupOf(node));
        }
    };
    const auto has = [&](std::string_view tag) {
        return !node.find_child([&](pugi::xml_node child) { return m_document.tagOf(child) == tag; }).empty();
    };
    loseIf(has("content"), phraseForLater("its <content>"));
    loseIf(isAnotherFile, phraseForLater("the machine that it names"));
    loseIf(has("finalize"), phraseForLater("its <finalize>"));
    loseIf(attributeOf(node, "autoforward") == "true", phraseForLater("the forwarding of events"));
    loseIf(!node.attribute("idlocation").empty(), phraseForLater("its 'idlocation'"));
    loseIf(!constantOf(node, "src") &&
               (!isIdentifier(source) ||
                std::ranges::count(m_machine.variables, source, &ForeignVariable::name) > 0),
           phraseForLater("working out its 'srcexpr'"));
    m_invocations.push_back({state, std::move(id), std::move(call).readFrom(markupOf(node), offsetOf(node))});
}

/// A call cannot wait, so the event is still sent, and any state passes it on.
void ScxmlContent::deliverToTheGame(const ForeignCode& send) {
    ForeignTransition& relay = m_machine.addTransition(topState, send.offset);
    relay.on = {send.name};
    relay.action = send;
    relay.action.kind = CodeShape::Call;
    keepOnly(relay.action, CodeShape::Argument);
    for (ForeignCode& argument : relay.action.children) {
        argument.children[0] = {CodeShape::EventField, argument.name};
    }
}

/// SCXML keeps every send of one id, and a chart only the last. They are alike if the send is on a state's
/// entry and its exit cancels it, or if each send follows a cancel.
void ScxmlContent::listReplacedSends() {
    const auto cancels = [](const ForeignCode& block, const std::string& id) {
        return std::ranges::any_of(block.children, [&](const ForeignCode& each) {
            const auto isCancel = [&](const ForeignCode& code) {
                return code.kind == CodeShape::Cancel && code.name == id;
            };
            return isCancel(each) ||
                   (each.kind == CodeShape::Block && std::ranges::any_of(each.children, isCancel));
        });
    };
    std::unordered_set<std::string> tiedToAState;
    const auto check = [&](const ForeignCode& block, const ForeignCode& exit, NoteOwner owner) {
        std::unordered_set<std::string> cancelled;
        forEachPart(block, [&](const ForeignCode& part) {
            const auto label = std::ranges::find(part.children, CodeShape::Label, &ForeignCode::kind);
            if (part.kind == CodeShape::Cancel) {
                cancelled.insert(part.name);
            } else if (label != part.children.end() && m_cancelledIds.contains(label->name) &&
                       cancelled.erase(label->name) == 0 &&
                       !(cancels(exit, label->name) && tiedToAState.insert(label->name).second)) {
                m_machine.lose(
                    owner, part.offset,
                    phrase("this <send> replaces one with the id {} that still waits, where SCXML keeps "
                           "both; cancel that one first, or give each its own id",
                           quote(label->name)));
            }
        });
    };
    for (StateNumber number = topState; number < m_machine.stateCount(); ++number) {
        check(m_machine.states[number].entry, m_machine.states[number].exit, {number});
        check(m_machine.states[number].exit, {}, {number});
    }
    for (int number = 0; number < std::ssize(m_machine.transitions); ++number) {
        check(m_machine.transitions[number].action, {}, {number, true});
    }
}

void ScxmlContent::finish() {
    addAsTasks(m_machine, m_invocations);
    std::unordered_set<std::string> handled;
    for (const ForeignTransition& transition : m_machine.transitions) {
        handled.insert(transition.on.begin(), transition.on.end());
    }
    const auto isHandled = [&](const std::string& pattern) { return handled.contains(pattern); };
    if (!m_machine.own) {
        listReplacedSends();
    }
    std::map<std::string, ForeignCode> delayed;
    const auto settle = [&](ForeignCode& code) {
        if (code.kind != CodeShape::Send) {
            return;
        }
        // A label makes a send replace the last one, which SCXML does not, so only what is cancelled has one.
        std::erase_if(code.children, [this](const ForeignCode& child) {
            return child.kind == CodeShape::Label && !m_cancelledIds.contains(child.name);
        });
        if (m_machine.own || std::ranges::any_of(patternsCovering(code.name), isHandled)) {
            return;
        }
        if (std::ranges::count(code.children, CodeShape::After, &ForeignCode::kind) > 0) {
            delayed.try_emplace(code.name, code);
        } else {
            code.kind = CodeShape::Call;
        }
    };
    m_machine.forEachPartOfCode(settle);
    for (const auto& [event, send] : delayed) {
        deliverToTheGame(send);
    }
}

} // namespace statewick::importing
