#include "core/compile/passes.h"

#include "core/base/phrase.h"
#include "core/chart/edits/declaration_merge.h"
#include "core/chart/edits/param_edits.h"

#include <unordered_set>

namespace statewick::inline analysis {
namespace {

class DeclarationCompiler {
public:
    explicit DeclarationCompiler(Compilation& compilation)
        : m_compilation(compilation), m_definition(compilation.definition) {}

    void addFile(int file, int part) {
        const auto [brought, isNew] = m_brought.try_emplace(file);
        if (isNew) {
            for (const DeclarationKind kind : declarationKinds) {
                addAll(file, part, kind, brought->second);
            }
        }
        // Only guards and actions name states, so only they depend on the part that brings them.
        for (const auto& [kind, index] : brought->second) {
            m_compilation.declared(kind)[index].declaringParts.push_back(part);
        }
    }

private:
    using Slot = std::pair<DeclarationKind, std::size_t>;

    void addAll(int file, int part, DeclarationKind kind, std::vector<Slot>& namedCode) {
        int index = 0;
        for (const Declaration& written : m_compilation.files[file].chart.declared(kind)) {
            m_origin = {{file, Element::declaration(kind, index++), part}, &written, {}, false};
            const std::optional<Slot> slot = claimName(kind, written);
            if (slot && kind >= DeclarationKind::Guard) {
                namedCode.push_back(*slot);
            }
        }
    }

    void report(ProblemCode code, std::string key, std::string message) {
        Place place = atKey(std::move(key));
        place.param = m_param;
        m_compilation.report(code, m_origin, std::move(place), std::move(message));
    }

    std::optional<Slot> claimName(DeclarationKind kind, const Declaration& written) {
        auto& names = kind == DeclarationKind::Event ? m_eventNames : m_otherNames;
        const auto [claimed, isNew] =
            names.try_emplace(written.name, kind, m_compilation.declared(kind).size());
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
        } else if (firstKind != kind || meaningOf(*first.written) != meaningOf(written)) {
            report(ProblemCode::DuplicateName, "name",
                   phrase("{} is declared differently in {}; make the two the same, or rename one",
                          quote(written.name), quote(m_compilation.files[first.file].path)));
        } else {
            return claimed->second;
        }
        return std::nullopt;
    }

    void define(DeclarationKind kind, const Declaration& written) {
        if (written.name.empty()) {
            report(ProblemCode::BadStructure, "name", phrase("this has no name; give it one"));
        }
        switch (kind) {
        case DeclarationKind::Variable:
            return m_definition.variables.push_back(field(written));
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

    Type typeOf(const Declaration& written) {
        if (!written.type) {
            report(
                ProblemCode::Type, "type",
                phrase("{} has no type; make it a bool, int, float, string or agent", quote(written.name)));
        }
        return written.type.value_or(Type::Int);
    }

    std::optional<Value> scalar(const Json& json, Type type, const std::string& key) {
        std::optional<Value> value = valueFromJson(json, type);
        if (!value) {
            report(ProblemCode::Type, key,
                   phrase("the {} {} is not {}; change it, or change the type", key, quote(toText(json)),
                          withArticle(type)));
        }
        return value;
    }

    Definition::Field field(const Declaration& written) {
        Definition::Field field{.name = written.name, .type = typeOf(written), .id = written.id};
        const auto convert = [&](const std::optional<Json>& json, const char* key) {
            return json && !json->isNull() ? scalar(*json, field.type, key) : std::nullopt;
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
        Definition::Constant constant{written.name, typeOf(written), written.value->isArray()};
        for (const Json& item :
             constant.isList ? std::span(written.value->items()) : std::span(&*written.value, 1)) {
            const std::optional<Value> value = scalar(item, constant.type, "value");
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
        for (const Declaration& param : written.params) {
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
        const auto [known, isNew] = m_paramTypes.try_emplace(param.name, param.type);
        if (isNew) {
            m_definition.params.push_back({param.name, param.type});
        } else if (known->second != param.type) {
            report(
                ProblemCode::Type, "type",
                phrase("the param {} is {} in another event, and a param's name has one type; rename it, or "
                       "give both the same type",
                       quote(param.name), withArticle(known->second)));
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
        return {written.name, params(written, true), written.isPrivate};
    }

    Definition::HostFunction hostFunction(const Declaration& written) {
        if (!written.type && (written.value || written.min || written.max)) {
            report(ProblemCode::Type, "value",
                   phrase("a command has no value or range; declare what it returns, or remove them"));
        }
        return {written.name, params(written, false),
                written.type ? std::optional(field(written)) : std::nullopt};
    }

    Compilation& m_compilation;
    Definition& m_definition;
    /// What is being compiled.
    DeclarationOrigin m_origin;
    std::optional<int> m_param;
    std::unordered_map<std::string, Slot> m_eventNames;
    std::unordered_map<std::string, Slot> m_otherNames;
    std::unordered_map<std::string, Type> m_paramTypes;
    /// The guards and actions that each file brings.
    std::unordered_map<int, std::vector<Slot>> m_brought;
};

} // namespace

void compileDeclarations(Compilation& compilation, const DeclaringFiles& declaring) {
    DeclarationCompiler compiler(compilation);
    for (int part = 0; std::cmp_less(part, declaring.size()); ++part) {
        for (const int file : declaring[part]) {
            compiler.addFile(file, part);
        }
    }
}

} // namespace statewick::inline analysis
