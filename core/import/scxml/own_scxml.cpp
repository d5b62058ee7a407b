#include "core/import/scxml/own_scxml.h"

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/import/code/code_reader.h"
#include "core/import/model/own_export.h"
#include "core/import/model/words.h"
#include "core/import/scxml/scxml_document.h"

#include <fmt/format.h>

namespace statewick::importing {
namespace {

/// Leaves of `function(a, b)` only the operand that is not at `place`, if that one is the number `limit`.
void dropLimit(ForeignCode& code, std::string_view function, std::size_t place,
               const std::optional<Json>& limit) {
    if (limit && code.kind == CodeShape::BuiltIn && code.name == function &&
        code.children[place].kind == CodeShape::Literal &&
        toJson(code.children[place].literal).toDouble() == limit->toDouble()) {
        code = ForeignCode(code.children[1 - place]).readFrom(code.written, code.offset);
    }
}

void replaceHelperCall(ForeignCode& code) {
    struct Helper {
        std::string_view name;
        std::size_t arguments;
        CodeShape shape;
        const char* word;
    };
    constexpr Helper helpers[] = {{"roundAway", 1, CodeShape::BuiltIn, "round"},
                                  {"codePoints", 1, CodeShape::BuiltIn, "len"},
                                  {"randomBetween", 2, CodeShape::BuiltIn, "random"},
                                  {"byChance", 1, CodeShape::BuiltIn, "chance"},
                                  {"eventName", 0, CodeShape::EventField, "name"},
                                  {"eventSender", 0, CodeShape::EventField, "sender"}};
    if (code.name == "translateAndFill" && code.children.size() >= 2) {
        code = ForeignCode(code.children[1].children[0]).readFrom(code.written, code.offset);
        return;
    }
    if (code.name == "eventParam" && code.children.size() == 2) {
        const std::string field(code.children[0].children[0].literal.text());
        if (paramNameFrom(field) == field || field == "dt") {
            code = ForeignCode{CodeShape::EventField, field}.readFrom(code.written, code.offset);
        }
        return;
    }
    for (const Helper& helper : helpers) {
        if (code.name == helper.name && code.children.size() == helper.arguments) {
            code.kind = helper.shape;
            code.name = helper.word;
            for (ForeignCode& argument : code.children) {
                argument = ForeignCode(argument.children[0]);
            }
        }
    }
}

} // namespace

void readOwnScxmlDeclarations(ForeignMachine& machine, pugi::xml_node root) {
    const pugi::xml_node element = root.child("statewick:declarations");
    if (!element) {
        return;
    }
    if (const Result<ParsedJson> json = parseJson(textOf(element))) {
        readOwnDeclarations(machine, json->root, offsetOf(element));
    } else {
        loseOwnDeclarations(machine, json.error(), offsetOf(element));
    }
}

Json ownFactsOf(pugi::xml_node state) {
    Json facts;
    for (const std::string key : {"name", "kind", "outcome"}) {
        if (const pugi::xml_attribute attribute = state.attribute(("statewick:" + key).c_str())) {
            facts.add(key, asValidText(attribute.value()));
        }
    }
    if (Result<ParsedJson> data = parseJson(attributeOf(state, "statewick:data"))) {
        facts.add("data", std::move(data->root));
    }
    facts.add("isChart", state.attribute("statewick:chart").as_bool());
    return facts;
}

bool isSupport(pugi::xml_node node) {
    return node.attribute("statewick:support").as_bool();
}

pugi::xml_node timerOf(pugi::xml_node transition) {
    const pugi::xml_node send = transition.parent().child("onentry").find_child_by_attribute(
        "send", "event", transition.attribute("event").value());
    return isSupport(send) ? send : pugi::xml_node();
}

ForeignCode sendInScript(std::string_view script, std::size_t offset) {
    std::string_view inner = script;
    if (!takeSign(inner, "sendTo(") || !inner.ends_with("})")) {
        return {};
    }
    inner.remove_suffix(2);
    const std::vector<Span> parts = eventSpans(inner);
    std::string_view params = parts.size() < 3 ? "" : trimmed(inner.substr(parts[2].begin));
    if (!takeSign(params, "{")) {
        return {};
    }
    const std::string send =
        fmt::format("send {}{} to {}", parts[1].of(inner), params.empty() ? "" : fmt::format("({})", params),
                    parts[0].of(inner));
    ForeignCode code = readStatements(send, Dialect::Scxml, offset);
    return std::move(code).readFrom(std::string(script), offset);
}

void replaceScriptHelpers(ForeignMachine& machine, const OwnDeclarations& own) {
    machine.forEachPartOfCode([&](ForeignCode& part) {
        if (part.kind == CodeShape::Call) {
            replaceHelperCall(part);
        } else if (part.kind == CodeShape::Name && (part.name == "self" || part.name == "nobody")) {
            part.kind = CodeShape::BuiltIn;
        } else if (part.kind == CodeShape::After) {
            dropLimit(part.children[0], "max", 0, Json(0));
        } else if (part.kind == CodeShape::Raise || part.kind == CodeShape::Send) {
            std::erase_if(part.children, [](const ForeignCode& child) {
                return child.kind == CodeShape::Argument && child.name == paramNameFrom("sender");
            });
        } else if (const Declaration* variable =
                       part.kind == CodeShape::Assign && part.name == "="
                           ? own.find(DeclarationKind::Variable, part.children[0].name)
                           : nullptr) {
            dropLimit(part.children[1], "min", 1, variable->max);
            dropLimit(part.children[1], "max", 1, variable->min);
        }
    });
    for (ForeignTransition& transition : machine.transitions) {
        dropLimit(transition.after, "max", 0, Json(0));
    }
}

} // namespace statewick::importing
