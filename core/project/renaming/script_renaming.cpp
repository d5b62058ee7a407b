#include "core/project/renaming/script_renaming.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"
#include "core/files/read_file.h"
#include "core/runtime/machine/text_template.h"
#include "core/scenario/input_text.h"
#include "core/scenario/scenario_line.h"
#include "core/world/world_file.h"

#include <algorithm>

namespace statewick::inline projects {
namespace {

const Json& memberOrNull(const Json& object, std::string_view key) {
    static const Json none;
    const Json* found = object.find(key);
    return found ? *found : none;
}

/// Renames in one line of a scenario, of which the instruction starts at `begin`. Nothing if it cannot be
/// said.
std::optional<std::string> renamedLine(const std::string& text, std::size_t begin, const NameChanges& names) {
    using Kind = ScenarioLine::Kind;
    const Result<ScenarioLine, CodeError> line =
        parseScenarioLine(std::string(begin, ' ') + text.substr(begin));
    if (!line || line->kind == Kind::Chart || line->kind == Kind::Restore || line->kind == Kind::Checkpoint) {
        return text;
    }
    TextPatch patch(text);
    bool canBeSaid = !line->during || names.renameIn(*line->during, patch);
    if (line->kind == Kind::Variant && names.variant(line->subject.name) != line->subject.name) {
        patch.replace(line->subject.span, writtenName(names.variant(line->subject.name)));
    } else if (line->kind == Kind::ExpectValue &&
               names.declaration(line->subject.name) != line->subject.name) {
        patch.replace(line->subject.span, toLiteral(Value(names.declaration(line->subject.name))));
    } else if (line->kind == Kind::Translate) {
        for (const Token& token : tokenize(withoutComment(text))) {
            const std::string filled = fillPlaceholders(token.text, [&names](std::string_view name) {
                return '{' + names.declaration(std::string(name)) + '}';
            });
            if (token.kind == Token::Kind::String && filled != token.text) {
                patch.replace(token.span, toLiteral(Value(filled)));
            }
        }
    } else if (line->kind != Kind::Variant && line->kind != Kind::Self) {
        canBeSaid = names.renameIn(line->subject, patch) && canBeSaid;
    }
    for (const Syntax& value : line->values) {
        canBeSaid = names.renameIn(value, patch) && canBeSaid;
    }
    std::string renamed = patch.result();
    // A variable called `accepted` would turn `expect accepted` into another instruction.
    const Result<ScenarioLine, CodeError> reread =
        renamed == text ? line : parseScenarioLine(renamed.substr(begin));
    return canBeSaid && reread && reread->kind == line->kind ? std::optional(std::move(renamed))
                                                             : std::nullopt;
}

class ScriptRenamer {
public:
    ScriptRenamer(const Project& project, const ProjectFile& file, const ChangesByChart& changes)
        : m_project(project), m_file(file), m_changes(changes), m_patch(file.text) {}

    Result<std::string> rename() {
        const auto isChanged = [this](const ProjectFile* part) { return m_changes.contains(part); };
        if (std::ranges::none_of(m_project.withParts(m_file), isChanged)) {
            return m_file.text;
        }
        m_file.kind == FileKind::Scenario ? renameInScenario()
        : m_file.kind == FileKind::World  ? renameInWorld()
                                          : renameInBalance();
        if (m_unsayable) {
            return Error{phrase("this line could not say the new name; choose a name of letters and digits "
                                "that has no meaning in a scenario"),
                         positionAt(m_file.text, *m_unsayable), m_file.path};
        }
        return m_patch.result();
    }

private:
    /// Null if its names stay as they are.
    const NameChanges* changesOf(const ProjectFile* chart) const {
        const auto found = m_changes.find(chart);
        return found == m_changes.end() ? nullptr : &found->second;
    }

    const NameChanges* changesAt(const ProjectFile& from, const Json& path) const {
        return path.isString() ? changesOf(m_project.find(pathBeside(from.path, path.text()))) : nullptr;
    }

    const NameChanges* changesOfTemplate(const ProjectFile& world, const std::string& name) const {
        return changesAt(world, memberOrNull(memberOrNull(*world.json, "templates"), name));
    }

    void renameInScenario() {
        const ProjectFile& subject = *m_project.target(m_file.links.front());
        const Result<WorldFile> world = subject.kind == FileKind::World && subject.json
                                            ? readWorld(subject.text, subject.path)
                                            : Result<WorldFile>(Error());
        std::size_t offset = 0;
        for (const std::string& line : split(m_file.text, '\n')) {
            const NameChanges* names = changesOf(&subject);
            const std::optional<std::string> renamed = world   ? renamedWorldLine(subject, *world, line)
                                                       : names ? renamedLine(line, 0, *names)
                                                               : line;
            if (!renamed) {
                m_unsayable = m_unsayable.value_or(offset);
            } else if (*renamed != line) {
                m_patch.replace({offset, offset + line.size()}, *renamed);
            }
            offset += line.size() + 1;
        }
    }

    std::optional<std::string> renamedWorldLine(const ProjectFile& subject, const WorldFile& world,
                                                const std::string& line) {
        const std::vector<Token> tokens = tokenize(withoutComment(line));
        constexpr std::size_t variantAt = 5;
        if (tokens.size() > 4 && tokens[0].is("spawn") && tokens[2].is("as")) {
            m_spawned[tokens[3].text] = tokens[1].text;
            const NameChanges* names =
                tokens.size() > variantAt + 1 ? changesOfTemplate(subject, tokens[1].text) : nullptr;
            const bool changes = names && names->variant(tokens[variantAt].text) != tokens[variantAt].text;
            return changes ? tokens[variantAt].span.replacedIn(
                                 line, writtenName(names->variant(tokens[variantAt].text)))
                           : line;
        }
        if (tokens.size() < 3 || !tokens[1].is(":")) {
            return line;
        }
        const std::string& agent = tokens[0].text;
        const int entry = world.entryOf(agent);
        // One that a chart spawns is named after its template, with a number.
        std::string kind = m_spawned.contains(agent) ? m_spawned.at(agent)
                           : entry >= 0              ? world.agents[entry].templateName
                                                     : agent;
        while (world.findTemplate(kind) < 0 && !kind.empty() && isDigit(kind.back())) {
            kind.pop_back();
        }
        const NameChanges* names = changesOfTemplate(subject, kind);
        return names ? renamedLine(line, tokens[1].span.end, *names) : line;
    }

    void put(std::size_t offset, const std::string& old, const std::string& name) {
        if (name != old) {
            m_patch.replaceString(offset, name);
        }
    }

    /// Values by the names of variables or constants. One may be a list.
    void renameInValues(const Json& values, const NameChanges& names) {
        for (const Json::Member& member : values.members()) {
            put(member.keyOffset, member.key, names.declaration(member.key));
            for (const Json& value :
                 member.value.isArray() ? std::span(member.value.items()) : std::span(&member.value, 1)) {
                put(value.offset(), value.text(),
                    value.isString() ? names.value(names.enumOf(member.key), value.text()) : value.text());
            }
        }
    }

    void renameInWorld() {
        for (const Json& agent : memberOrNull(*m_file.json, "agents").items()) {
            if (const NameChanges* names =
                    changesOfTemplate(m_file, memberOrNull(agent, "template").text())) {
                const Json& variant = memberOrNull(agent, "variant");
                put(variant.offset(), variant.text(), names->variant(variant.text()));
                renameInValues(memberOrNull(agent, "setup"), *names);
            }
        }
    }

    void renameInExpression(const Json& code, const NameChanges* chart, const NameChanges* standIn) {
        const Result<Syntax, CodeError> syntax = parseCode(code.text(), CodeKind::Expression);
        if (!code.isString() || !syntax) {
            return;
        }
        TextPatch patch(code.text());
        const std::function<void(const Syntax&)> renameInGame = [&](const Syntax& node) {
            const std::string name(node.kind == Syntax::Kind::Member && node.name == "game"
                                       ? node.children[0].literal.text()
                                       : "");
            if (standIn && standIn->declaration(name) != name) {
                patch.replace(node.children[0].span, standIn->declaration(name));
            }
            std::ranges::for_each(node.children, renameInGame);
        };
        renameInGame(*syntax);
        if (chart && !chart->renameIn(*syntax, patch)) {
            m_unsayable = code.offset();
        }
        put(code.offset(), code.text(), patch.result());
    }

    void renameInBalance() {
        const Json& root = *m_file.json;
        const NameChanges* chart = changesAt(m_file, memberOrNull(root, "chart"));
        const NameChanges* standIn = changesAt(m_file, memberOrNull(root, "game"));
        renameInExpression(memberOrNull(root, "until"), chart, standIn);
        renameInExpression(memberOrNull(root, "limit"), chart, standIn);
        for (const Json::Member& measure : memberOrNull(root, "measures").members()) {
            renameInExpression(measure.value, chart, standIn);
        }
        for (const Json::Member& task : memberOrNull(root, "tasks").members()) {
            put(task.keyOffset, task.key, chart ? chart->declaration(task.key) : task.key);
            for (const Json::Member& member : task.value.members()) {
                renameInExpression(member.value, chart, standIn);
            }
        }
        if (chart) {
            renameInValues(memberOrNull(root, "sweep"), *chart);
            for (const Json& variant : memberOrNull(root, "variants").items()) {
                put(variant.offset(), variant.text(), chart->variant(variant.text()));
            }
        }
    }

    const Project& m_project;
    const ProjectFile& m_file;
    const ChangesByChart& m_changes;
    TextPatch m_patch;
    std::optional<std::size_t> m_unsayable;
    /// The template of each agent that the scenario has spawned so far.
    std::map<std::string, std::string> m_spawned;
};

} // namespace

Result<std::string> renameInScript(const Project& project, const ProjectFile& file,
                                   const ChangesByChart& changes) {
    return ScriptRenamer(project, file, changes).rename();
}

} // namespace statewick::inline projects
