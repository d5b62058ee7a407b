#include "core/project/renaming/script_renaming.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/json_members.h"
#include "core/check/machine_file.h"
#include "core/expr/lexer.h"
#include "core/expr/parser.h"
#include "core/expr/scope.h"
#include "core/files/read_file.h"
#include "core/runtime/machine/text_template.h"
#include "core/scenario/input_text.h"
#include "core/scenario/scenario_line.h"
#include "core/world/world_file.h"

#include <algorithm>

namespace statewick::inline projects {
namespace {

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
        if (m_shared) {
            return Error{phrase("this name also stands for another template's, which would be left out; take "
                                "it out of the balance while you rename it"),
                         positionAt(m_file.text, *m_shared), m_file.path};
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

    /// A value, or a list of them, under a key that from `begin` on is the name of a variable or a constant.
    void renameInValue(const Json::Member& member, const NameChanges& names, std::size_t begin = 0) {
        const std::string name = member.key.substr(begin);
        put(member.keyOffset, member.key, member.key.substr(0, begin) + names.declaration(name));
        for (const Json& value :
             member.value.isArray() ? std::span(member.value.items()) : std::span(&member.value, 1)) {
            put(value.offset(), value.text(),
                value.isString() ? names.value(names.enumOf(name), value.text()) : value.text());
        }
    }

    void renameInWorld() {
        for (const Json& agent : memberOrNull(*m_file.json, "agents").items()) {
            if (const NameChanges* names =
                    changesOfTemplate(m_file, memberOrNull(agent, "template").text())) {
                const Json& variant = memberOrNull(agent, "variant");
                put(variant.offset(), variant.text(), names->variant(variant.text()));
                for (const Json::Member& setting : memberOrNull(agent, "setup").members()) {
                    renameInValue(setting, *names);
                }
            }
        }
    }

    /// What a balance file calls the stand-in, an agent or a template.
    const NameChanges* changesCalled(const std::string& name, bool isTemplate) const {
        if (name == "game") {
            return changesAt(m_file, memberOrNull(*m_file.json, "game"));
        }
        const int entry = m_world && !isTemplate ? m_world->entryOf(name) : -1;
        return m_world ? changesOfTemplate(*m_subject, entry < 0 ? name : m_world->agents[entry].templateName)
                       : nullptr;
    }

    /// Renames what a formula reads in other machines. False if a new name cannot be written there.
    bool renameReadings(const Syntax& node, TextPatch& patch) const {
        if (m_world && node.kind == Syntax::Kind::Call && node.children.size() == 2 &&
            (node.name == "count" || node.name == "sum")) {
            const Syntax& named = node.children[0];
            const NameChanges* names = changesCalled(named.name + std::string(named.literal.text()), true);
            return !names || names->renameIn(node.children[1], patch);
        }
        const std::size_t slash =
            node.kind == Syntax::Kind::InState ? node.name.find('/') : std::string::npos;
        const bool isMember = node.kind == Syntax::Kind::Member;
        if (const NameChanges* names = isMember || slash != std::string::npos
                                           ? changesCalled(node.name.substr(0, slash), false)
                                           : nullptr) {
            const std::string old =
                isMember ? std::string(node.children[0].literal.text()) : node.name.substr(slash + 1);
            const std::string name = isMember ? names->declaration(old) : names->state(old);
            if (name != old) {
                patch.replace(isMember ? node.children[0].span : node.nameSpan,
                              isMember ? name : spellStateReference(node.name.substr(0, slash + 1) + name));
            }
        }
        return std::ranges::all_of(node.children,
                                   [&](const Syntax& child) { return renameReadings(child, patch); });
    }

    void renameInExpression(const Json& code, const NameChanges* chart) {
        const Result<Syntax, CodeError> syntax = parseCode(code.text(), CodeKind::Expression);
        if (!code.isString() || !syntax) {
            return;
        }
        TextPatch patch(code.text());
        if (!renameReadings(*syntax, patch) || (chart && !chart->renameIn(*syntax, patch))) {
            m_unsayable = code.offset();
        }
        put(code.offset(), code.text(), patch.result());
    }

    /// The chart, or each template of the world, as far as their names change.
    std::vector<const NameChanges*> changesOfTested() {
        m_subject = m_project.find(pathBeside(m_file.path, memberOrNull(*m_file.json, "chart").text()));
        std::vector<const NameChanges*> tested{changesOf(m_subject)};
        if (Result<WorldFile> world = m_subject && m_subject->kind == FileKind::World && m_subject->json
                                          ? readWorld(m_subject->text, m_subject->path)
                                          : Result<WorldFile>(Error())) {
            for (const WorldFile::Template& each : world->templates) {
                tested.push_back(changesOfTemplate(*m_subject, each.name));
            }
            m_world = std::move(*world);
        }
        std::erase(tested, nullptr);
        return tested;
    }

    /// A bare name in a world's balance is meant for every template that has it, so all or none must lose it.
    void checkShared(std::size_t offset, const std::string& name, bool isVariant) {
        bool isLost = false;
        std::vector<std::string> keepers;
        for (const WorldFile::Template& each :
             m_world ? m_world->templates : std::vector<WorldFile::Template>()) {
            const NameChanges* names = changesOfTemplate(*m_subject, each.name);
            if (names && (isVariant ? names->variant(name) : names->declaration(name)) != name) {
                isLost = true;
            } else {
                keepers.push_back(pathBeside(m_subject->path, each.path));
            }
        }
        const auto hasIt = [&](const std::string& path) {
            const Result<MachineFile> file = loadMachineFile(path);
            return file && file->definition &&
                   (isVariant
                        ? std::ranges::count(file->definition->variants, name, &Definition::Variant::name) > 0
                        : Scope(*file->definition).find(name).has_value());
        };
        if (isLost && std::ranges::any_of(keepers, hasIt)) {
            m_shared = offset;
        }
    }

    void renameInBalance() {
        const Json& root = *m_file.json;
        const std::vector<const NameChanges*> tested = changesOfTested();
        // The first that has a new name for it; or else any.
        const auto changesFor = [](const std::vector<const NameChanges*>& among, auto rename,
                                   const std::string& name) {
            const auto found = std::ranges::find_if(
                among, [&](const NameChanges* each) { return (each->*rename)(name) != name; });
            return found != among.end() ? *found : among.empty() ? nullptr : among.front();
        };
        const NameChanges* own = m_world ? nullptr : changesOf(m_subject);
        renameInExpression(memberOrNull(root, "until"), own);
        renameInExpression(memberOrNull(root, "limit"), own);
        for (const Json::Member& measure : memberOrNull(root, "measures").members()) {
            renameInExpression(measure.value, own);
        }
        for (const Json::Member& task : memberOrNull(root, "tasks").members()) {
            const NameChanges* names = changesFor(tested, &NameChanges::declaration, task.key);
            checkShared(task.keyOffset, task.key, false);
            put(task.keyOffset, task.key, names ? names->declaration(task.key) : task.key);
            for (const Json::Member& member : task.value.members()) {
                renameInExpression(member.value, names);
            }
        }
        for (const Json& variant : memberOrNull(root, "variants").items()) {
            if (const NameChanges* names = changesFor(tested, &NameChanges::variant, variant.text())) {
                checkShared(variant.offset(), variant.text(), true);
                put(variant.offset(), variant.text(), names->variant(variant.text()));
            }
        }
        for (const Json::Member& sweep : memberOrNull(root, "sweep").members()) {
            const std::size_t begin = sweep.key.find('.') + 1;
            if (const NameChanges* names = begin == 0
                                               ? changesFor(tested, &NameChanges::declaration, sweep.key)
                                               : changesCalled(sweep.key.substr(0, begin - 1), true)) {
                checkShared(sweep.keyOffset, sweep.key, false);
                renameInValue(sweep, *names, begin);
            }
        }
    }

    const Project& m_project;
    const ProjectFile& m_file;
    const ChangesByChart& m_changes;
    TextPatch m_patch;
    std::optional<std::size_t> m_unsayable;
    std::optional<std::size_t> m_shared;
    /// What a balance file plays, if the project has it; and that as a world, if it is one.
    const ProjectFile* m_subject = nullptr;
    std::optional<WorldFile> m_world;
    /// The template of each agent that the scenario has spawned so far.
    std::map<std::string, std::string> m_spawned;
};

} // namespace

Result<std::string> renameInScript(const Project& project, const ProjectFile& file,
                                   const ChangesByChart& changes) {
    return ScriptRenamer(project, file, changes).rename();
}

} // namespace statewick::inline projects
