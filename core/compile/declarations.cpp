#include "core/compile/passes.h"

#include "core/base/phrase.h"
#include "core/chart/edits/declaration_merge.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/identities.h"
#include "core/compile/declared_values.h"
#include "core/expr/suggest.h"

#include <set>
#include <unordered_set>

namespace statewick::inline analysis {
namespace {

class DeclarationCompiler {
public:
    explicit DeclarationCompiler(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition) {}

    /// Enums come before all else, so that any file's declarations can have any file's as their type.
    void addEnums(int file, int part) {
        if (std::vector<Slot> none; m_filesWithEnumsAdded.insert(file).second) {
            addAll(file, part, DeclarationKind::Enum, none);
        }
    }

    void addFile(int file, int part) {
        const auto [brought, isNew] = m_brought.try_emplace(file);
        if (isNew) {
            for (const DeclarationKind kind : std::span(declarationKinds).subspan(1)) {
                addAll(file, part, kind, brought->second);
            }
        }
        if (part > 0) {
            addLocals(file, part);
        }
        // Only guards and actions name states, so only they depend on the part that brings them.
        for (const auto& [kind, index] : brought->second) {
            m_compilation.declared(kind)[index].declaringParts.push_back(part);
        }
    }

    /// Gives a copy its own of each constant that its `with` names. compileSettingsOfCopies() gives the
    /// values.
    void addSettings(int part, const DeclaringFiles& declaring) {
        const StateOrigin& includer = m_compilation.states[m_compilation.parts[part].root()];
        for (int item = 0; std::cmp_less(item, includer.written->with.size()); ++item) {
            const std::string& name = includer.written->with[item].constant;
            const std::vector<std::string> offered = constantsOf(part, declaring);
            const auto shared = m_otherNames.find(name);
            if (std::ranges::count(offered, name) == 0 || shared == m_otherNames.end() ||
                shared->second.first != DeclarationKind::Constant) {
                Suggestion suggestion(name);
                std::ranges::for_each(offered, [&](const std::string& each) { suggestion.consider(each); });
                m_compilation.report(ProblemCode::UnknownName, includer, atKey("with", item),
                                     phrase("{} has no constant {}; {}",
                                            quote(includer.written->includedChart), quote(name),
                                            suggestion.advice(phrase("remove this value"))),
                                     {.other = suggestion.nearest()});
                continue;
            }
            std::vector<DeclarationOrigin>& origins = m_compilation.declared(DeclarationKind::Constant);
            origins[shared->second.second].isUsed = true;
            DeclarationOrigin own = origins[shared->second.second];
            own.part = part;
            own.isOfCopy = true;
            origins.push_back(own);
            m_definition.constants.push_back(
                Definition::Constant(m_definition.constants[shared->second.second]));
            m_definition.constants.back().name = prefixOf(part) + name;
        }
    }

    /// An event that takes the old name of one that was renamed must not take its saves.
    void settleEventIds() {
        std::vector<Declaration> events;
        for (const Definition::Event& event : m_definition.events) {
            events.push_back({event.name, event.id});
        }
        events = withDistinctIds(std::move(events));
        for (std::size_t index = 0; index < events.size(); ++index) {
            m_definition.events[index].id = events[index].id;
        }
    }

private:
    using Slot = std::pair<DeclarationKind, std::size_t>;

    std::string prefixOf(int part) const {
        return copyPrefix(m_definition.tree, m_compilation.parts[part].root());
    }

    /// Those of the included chart, with what it uses and includes. The parts inside one come right after it.
    std::vector<std::string> constantsOf(int part, const DeclaringFiles& declaring) const {
        const std::vector<Part>& parts = m_compilation.parts;
        std::set<int> files(declaring[part].begin(), declaring[part].end());
        for (std::size_t inner = part + 1;
             inner < parts.size() && parts[inner].scopes.size() > parts[part].scopes.size(); ++inner) {
            files.insert(declaring[inner].begin(), declaring[inner].end());
        }
        std::vector<std::string> names;
        for (const int file : files) {
            std::ranges::transform(m_compilation.files[file].chart.declared(DeclarationKind::Constant),
                                   std::back_inserter(names), &Declaration::name);
        }
        return names;
    }

    void addLocals(int file, int part) {
        int index = 0;
        for (const Declaration& written :
             m_compilation.files[file].chart.declared(DeclarationKind::Variable)) {
            m_origin = {{file, Element::declaration(DeclarationKind::Variable, index++), part},
                        &written,
                        {},
                        false,
                        true};
            const std::size_t before = m_definition.variables.size();
            if (written.isLocal && claimName(DeclarationKind::Variable, written, prefixOf(part)) &&
                m_definition.variables.size() > before) {
                m_definition.variables.back().name.insert(0, prefixOf(part));
                m_definition.variables.back().id.insert(0, m_compilation.parts[part].idPrefix);
            }
        }
    }

    void addAll(int file, int part, DeclarationKind kind, std::vector<Slot>& namedCode) {
        int index = 0;
        for (const Declaration& written : m_compilation.files[file].chart.declared(kind)) {
            m_origin = {{file, Element::declaration(kind, index++), part}, &written, {}, false};
            const std::optional<Slot> slot =
                written.isLocal && part > 0 ? std::nullopt : claimName(kind, written);
            if (slot && kind >= DeclarationKind::Guard) {
                namedCode.push_back(*slot);
            }
        }
    }

    void report(ProblemCode code, std::string key, std::string message, Clue clue = {}) {
        Place place = atKey(std::move(key));
        place.param = m_param;
        m_compilation.report(code, m_origin, std::move(place), std::move(message), std::move(clue));
    }

    std::optional<Slot> claimName(DeclarationKind kind, const Declaration& written,
                                  const std::string& prefix = {}) {
        auto& names = kind == DeclarationKind::Event ? m_eventNames : m_otherNames;
        const auto [claimed, isNew] =
            names.try_emplace(prefix + written.name, kind, m_compilation.declared(kind).size());
        if (isNew) {
            m_compilation.declared(kind).push_back(m_origin);
            define(kind, written);
            return claimed->second;
        }
        const auto [firstKind, firstIndex] = claimed->second;
        const DeclarationOrigin& first = m_compilation.declared(firstKind)[firstIndex];
        if (first.file == m_origin.file) {
            const std::string name = quote(written.name);
            const std::string noun = phraseOf(nounFor(firstKind));
            report(ProblemCode::DuplicateName, "name",
                   firstKind == kind
                       ? phrase("{} is already the name of another {}; rename one of them", name, noun)
                       : phrase("{} is already the name of a {}; rename one of them", name, noun));
        } else if (firstKind != kind || !meanTheSame(*first.written, written)) {
            report(ProblemCode::DuplicateName, "name",
                   phrase("{} is declared differently in {}; make the two the same, or rename one",
                          quote(written.name), quote(m_compilation.files[first.file].path)));
        } else {
            if (kind == DeclarationKind::Variable) {
                InputKind& input = m_definition.variables[firstIndex].input;
                input = std::max(input, written.input);
            }
            return claimed->second;
        }
        return std::nullopt;
    }

    /// One file may mark as an input what another does not, and then the wider mark counts.
    static bool meanTheSame(const Declaration& first, Declaration second) {
        second.input = first.input;
        return meaningOf(first) == meaningOf(std::move(second));
    }

    void define(DeclarationKind kind, const Declaration& written) {
        if (written.name.empty()) {
            report(ProblemCode::BadStructure, "name", phrase("this has no name; give it one"));
        }
        switch (kind) {
        case DeclarationKind::Enum:
            return m_definition.enums.push_back(enumeration(written));
        case DeclarationKind::Variable:
            return m_definition.variables.push_back(withFirstValue(field(written)));
        case DeclarationKind::Constant:
            return m_definition.constants.push_back(constant(written));
        case DeclarationKind::Event:
            return m_definition.events.push_back(event(written));
        case DeclarationKind::Host:
            return m_definition.host.push_back(hostFunction(written));
        case DeclarationKind::Guard:
            return m_definition.guards.push_back({written.name});
        case DeclarationKind::Action:
            return m_definition.actions.push_back({written.name});
        }
    }

    ValueType typeOf(const Declaration& written) {
        if (!written.enumName.empty()) {
            return {Type::String, enumerationNamed(written)};
        }
        if (!written.type) {
            report(
                ProblemCode::Type, "type",
                phrase("{} has no type; make it a bool, int, float, string or agent", quote(written.name)));
        }
        return written.type.value_or(Type::Int);
    }

    int enumerationNamed(const Declaration& written) {
        const auto found = m_otherNames.find(written.enumName);
        if (found != m_otherNames.end() && found->second.first == DeclarationKind::Enum) {
            m_compilation.declared(DeclarationKind::Enum)[found->second.second].isUsed = true;
            return static_cast<int>(found->second.second);
        }
        Suggestion suggestion(written.enumName);
        std::ranges::for_each(Spelling<Type>::words, [&](const char* word) { suggestion.consider(word); });
        std::ranges::for_each(m_definition.enums, [&](const auto& each) { suggestion.consider(each.name); });
        const bool isAnswer = m_origin.element.declarationKind == DeclarationKind::Host && !m_param;
        report(
            ProblemCode::UnknownName, isAnswer ? "returns" : "type",
            phrase("there is no type called {}; {}", quote(written.enumName),
                   suggestion.advice(phrase("write bool, int, float, string or agent, or declare an enum"))),
            {.other = suggestion.nearest()});
        return -1;
    }

    std::optional<Value> scalar(const Json& json, ValueType type, const std::string& key) {
        Result<Value, std::string> value = declaredValue(m_definition, type, json, key);
        if (!value) {
            report(ProblemCode::Type, key, value.error());
            return std::nullopt;
        }
        return std::move(*value);
    }

    Definition::Enumeration enumeration(const Declaration& written) {
        if (fromWord<Type>(written.name)) {
            report(ProblemCode::DuplicateName, "name",
                   phrase("{} is a built-in type; give the enum another name", quote(written.name)));
        }
        if (written.params.empty()) {
            report(ProblemCode::BadStructure, "name", phrase("this enum has no values; add one"));
        }
        Definition::Enumeration enumeration{written.name};
        std::unordered_set<std::string_view> names;
        for (const Declaration& value : withDistinctIds(written.params)) {
            enumeration.values.push_back({value.name, value.id});
        }
        for (m_param = 0; std::cmp_less(*m_param, written.params.size()); ++*m_param) {
            const std::string& name = written.params[*m_param].name;
            if (name.empty()) {
                report(ProblemCode::BadStructure, "name", phrase("a value has no name; give it one"));
            } else if (!names.insert(name).second) {
                report(ProblemCode::DuplicateName, "name",
                       phrase("two values are called {}; rename one", quote(name)));
            }
        }
        m_param.reset();
        return enumeration;
    }

    /// A variable or an answer of an enum's type starts as its first value.
    Definition::Field withFirstValue(Definition::Field field) const {
        if (field.enumeration >= 0 && !field.value && !m_definition.enums[field.enumeration].values.empty()) {
            field.value = m_definition.enums[field.enumeration].values.front().name;
        }
        return field;
    }

    Definition::Field field(const Declaration& written) {
        const ValueType type = typeOf(written);
        Definition::Field field{.name = written.name,
                                .type = type.type,
                                .id = written.id,
                                .enumeration = type.enumeration,
                                .input = written.input,
                                .isTranslated = written.isTranslated};
        if (written.isTranslated && type != Type::String) {
            report(ProblemCode::Type, "translate",
                   phrase("only a string can be translated; make it one, or do not translate it"));
        }
        const auto convert = [&](const std::optional<Json>& json, const char* key) {
            return json && !json->isNull() ? scalar(*json, type, key) : std::nullopt;
        };
        const bool isNobody = written.value && written.value->isNull() && field.type == Type::Agent;
        field.value = isNobody ? Value::nobody() : convert(written.value, "value");
        if (!isNumeric(field.type) && (written.min || written.max)) {
            report(ProblemCode::Type, written.min ? "min" : "max",
                   phrase("only a number can have a min or a max; remove them"));
            return field;
        }
        field.min = convert(written.min, "min");
        field.max = convert(written.max, "max");
        if (field.min && field.max && field.min->asFloat() > field.max->asFloat()) {
            report(ProblemCode::BadStructure, "min", phrase("the min is above the max; swap them"));
        }
        return field;
    }

    Definition::Constant constant(const Declaration& written) {
        if (!written.value) {
            report(ProblemCode::Type, "name",
                   phrase("the constant {} has no value; give it one", quote(written.name)));
            return {written.name, written.type.value_or(Type::Int)};
        }
        const ValueType type = typeOf(written);
        Definition::Constant constant{
            written.name, type.type, written.value->isArray(), {}, type.enumeration};
        for (const Json& item :
             constant.isList ? std::span(written.value->items()) : std::span(&*written.value, 1)) {
            const std::optional<Value> value = scalar(item, type, "value");
            if (!value) {
                break;
            }
            constant.values.push_back(*value);
        }
        return constant;
    }

    std::vector<Definition::Field> params(const Declaration& written, bool areOfEvent) {
        std::vector<Definition::Field> fields;
        std::unordered_set<std::string_view> names;
        const std::vector<Declaration> identified = withDistinctIds(written.params);
        for (const Declaration& param : identified) {
            m_param = static_cast<int>(fields.size());
            fields.push_back(field(param));
            if (param.name.empty()) {
                report(ProblemCode::BadStructure, "name", phrase("a param has no name; give it one"));
            } else if (!names.insert(param.name).second) {
                report(ProblemCode::DuplicateName, "name",
                       phrase("two params are called {}; rename one", quote(param.name)));
            } else if (areOfEvent) {
                registerEventParam(fields.back());
            }
        }
        m_param.reset();
        return fields;
    }

    void registerEventParam(const Definition::Field& param) {
        if (isBuiltInParam(param.name)) {
            report(ProblemCode::DuplicateName, "name",
                   phrase("event.{} is built in; give the param another name", param.name));
            return;
        }
        const auto [known, isNew] = m_paramTypes.try_emplace(param.name, param);
        if (isNew) {
            m_definition.params.push_back(
                withFirstValue({.name = param.name, .type = param.type, .enumeration = param.enumeration}));
        } else if (known->second != param) {
            report(
                ProblemCode::Type, "type",
                phrase("the param {} is {} in another event, and a param's name has one type; rename it, or "
                       "give both the same type",
                       quote(param.name), describeType(m_definition, known->second)));
        }
    }

    Definition::Event event(const Declaration& written) {
        if (isBuiltInEvent(written.name)) {
            report(
                ProblemCode::BadStructure, "name",
                phrase("{} is a name kept for built-in events; choose one that is not *, and does not start "
                       "with @ or done.state.",
                       quote(written.name)));
        }
        return {written.name, params(written, true), written.isPrivate, written.id};
    }

    Definition::HostFunction hostFunction(const Declaration& written) {
        if (!written.type && (written.value || written.min || written.max)) {
            report(ProblemCode::Type, "value",
                   phrase("a command has no value or range; declare what it returns, or remove them"));
        }
        if (written.isTask && written.type) {
            report(
                ProblemCode::BadStructure, "task",
                phrase(
                    "a task succeeds or fails, and gives no answer; remove its answer, or make it no task"));
        } else if (!written.isTask && !written.canFail) {
            report(ProblemCode::BadStructure, "canFail",
                   phrase("only a task can fail; make this a task, or remove 'canFail'"));
        }
        return {written.name, params(written, false),
                written.type ? std::optional(withFirstValue(field(written))) : std::nullopt, written.isTask,
                written.canFail};
    }

    Compilation& m_compilation;
    Definition& m_definition;
    /// What is being compiled.
    DeclarationOrigin m_origin;
    std::optional<int> m_param;
    std::unordered_map<std::string, Slot> m_eventNames;
    std::unordered_map<std::string, Slot> m_otherNames;
    std::unordered_map<std::string, ValueType> m_paramTypes;
    std::unordered_set<int> m_filesWithEnumsAdded;
    /// The guards and actions that each file brings.
    std::unordered_map<int, std::vector<Slot>> m_brought;
};

} // namespace

void compileDeclarations(Compilation& compilation, const DeclaringFiles& declaring) {
    DeclarationCompiler compiler(compilation);
    for (const auto add : {&DeclarationCompiler::addEnums, &DeclarationCompiler::addFile}) {
        for (int part = 0; std::cmp_less(part, declaring.size()); ++part) {
            for (const int file : declaring[part]) {
                (compiler.*add)(file, part);
            }
        }
    }
    for (int part = 1; std::cmp_less(part, declaring.size()); ++part) {
        compiler.addSettings(part, declaring);
    }
    compiler.settleEventIds();
}

} // namespace statewick::inline analysis
