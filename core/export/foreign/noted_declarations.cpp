#include "core/export/foreign/noted_declarations.h"

#include "core/chart/declaration_json.h"

namespace statewick::foreign {
namespace {

class DeclarationNoter {
public:
    explicit DeclarationNoter(const Definition& definition) : m_definition(definition) {}

    Json::Object note() {
        m_members.push_back({"name", m_definition.name});
        if (m_definition.pacing != Pacing::Immediate) {
            m_members.push_back({"pacing", wordFor(m_definition.pacing)});
        }
        if (m_definition.tickEvery > 0) {
            m_members.push_back({"tickEvery", m_definition.tickEvery});
        }
        if (m_definition.openEvents) {
            m_members.push_back({"openEvents", true});
        }
        add(DeclarationKind::Enum, m_definition.enums);
        add(DeclarationKind::Variable, m_definition.variables);
        add(DeclarationKind::Constant, m_definition.constants);
        addVariants();
        add(DeclarationKind::Event, m_definition.events);
        add(DeclarationKind::Host, m_definition.host);
        add(DeclarationKind::Guard, m_definition.guards);
        add(DeclarationKind::Action, m_definition.actions);
        return std::move(m_members);
    }

private:
    std::string enumName(int enumeration) const {
        return enumeration < 0 ? std::string() : m_definition.enums[enumeration].name;
    }

    static Json valueOf(const Definition::Constant& constant, const std::vector<Value>& values) {
        Json::Array items;
        for (const Value& value : values) {
            items.push_back(toJson(value));
        }
        return constant.isList ? Json(items) : items.front();
    }

    static Declaration declarationOf(const Definition::Enumeration& enumeration) {
        Declaration declaration{enumeration.name};
        for (const Definition::Enumeration::Item& item : enumeration.values) {
            declaration.params.push_back({item.name, item.id});
        }
        return declaration;
    }

    Declaration declarationOf(const Definition::Field& field) const {
        const auto json = [](const std::optional<Value>& value) {
            return value ? std::optional(toJson(*value)) : std::nullopt;
        };
        return {.name = field.name,
                .type = field.type,
                .value = json(field.value),
                .min = json(field.min),
                .max = json(field.max),
                .enumName = enumName(field.enumeration),
                .input = field.input,
                .isTranslated = field.isTranslated};
    }

    Declaration declarationOf(const Definition::Constant& constant) const {
        return {.name = constant.name,
                .type = constant.type,
                .value = valueOf(constant, constant.values),
                .enumName = enumName(constant.enumeration)};
    }

    Declaration withParams(Declaration declaration, const std::vector<Definition::Field>& params) const {
        for (const Definition::Field& param : params) {
            declaration.params.emplace_back(declarationOf(param)).id = param.id;
        }
        return declaration;
    }

    Declaration declarationOf(const Definition::Event& event) const {
        return withParams({.name = event.name, .id = event.id, .isPrivate = event.isPrivate}, event.params);
    }

    Declaration declarationOf(const Definition::HostFunction& function) const {
        Declaration declaration = function.result ? declarationOf(*function.result) : Declaration();
        declaration.name = function.name;
        declaration.isTask = function.isTask;
        declaration.canFail = function.canFail;
        for (const int query : function.changes) {
            declaration.changes.push_back(m_definition.host[query].name);
        }
        return withParams(std::move(declaration), function.params);
    }

    static Declaration declarationOf(const Definition::NamedCode& named) {
        return {.name = named.name, .code = named.code ? named.code->text : std::string()};
    }

    template <class Declared>
    void add(DeclarationKind kind, const std::vector<Declared>& list) {
        Json::Array items;
        for (const Declared& each : list) {
            items.push_back(toJson(declarationOf(each), kind, chartFormatVersion));
        }
        if (!items.empty()) {
            m_members.push_back({std::string(wordFor(kind)), std::move(items)});
        }
    }

    void addVariants() {
        Json::Array items;
        for (const Definition::Variant& variant : m_definition.variants) {
            Variant written{variant.name};
            for (const auto& [index, values] : variant.constants) {
                const Definition::Constant& constant = m_definition.constants[index];
                written.values.push_back({constant.name, valueOf(constant, values)});
            }
            for (const auto& [index, value] : variant.variables) {
                written.values.push_back({m_definition.variables[index].name, toJson(value)});
            }
            items.push_back(toJson(written));
        }
        if (!items.empty()) {
            m_members.push_back({"variants", std::move(items)});
        }
    }

    const Definition& m_definition;
    Json::Object m_members;
};

} // namespace

Json::Object declarationsOf(const Definition& definition) {
    return DeclarationNoter(definition).note();
}

} // namespace statewick::foreign
