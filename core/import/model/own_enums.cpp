#include "core/import/model/own_enums.h"

#include <algorithm>
#include <unordered_map>

namespace statewick::importing {
namespace {

class EnumRestorer {
public:
    explicit EnumRestorer(const OwnDeclarations& own) : m_own(own) {
        for (const Declaration& event : own.chart().declared(DeclarationKind::Event)) {
            for (const Declaration& param : event.params) {
                m_paramEnums.try_emplace(param.name, param.enumName);
            }
        }
    }

    void restore(ForeignCode& code) const {
        std::vector<ForeignCode>& parts = code.children;
        for (ForeignCode& part : parts) {
            restore(part);
        }
        if (code.kind == CodeShape::Assign) {
            fit(parts[1], enumOf(parts[0]));
        } else if (code.kind == CodeShape::Binary && (code.name == "==" || code.name == "!=")) {
            fitToEachOther(parts[0], parts[1]);
        } else if (code.kind == CodeShape::Conditional) {
            fitToEachOther(parts[1], parts[2]);
        } else if (code.kind == CodeShape::Binary || code.kind == CodeShape::BuiltIn ||
                   (code.kind == CodeShape::Log && !code.name.empty())) {
            for (ForeignCode& part : parts) {
                fit(part, {});
            }
        } else {
            for (ForeignCode& part : parts) {
                if (part.kind == CodeShape::Argument) {
                    fit(part.children[0], enumOfArgument(code, part.name));
                }
            }
        }
    }

private:
    std::string enumOfParam(const std::string& name) const {
        const auto found = m_paramEnums.find(name);
        return found == m_paramEnums.end() ? std::string() : found->second;
    }

    std::string enumOfArgument(const ForeignCode& call, const std::string& name) const {
        if (call.kind != CodeShape::Call) {
            return enumOfParam(name);
        }
        const Declaration* function = m_own.find(DeclarationKind::Host, call.name);
        if (!function) {
            return {};
        }
        const auto param = std::ranges::find(function->params, name, &Declaration::name);
        return param == function->params.end() ? std::string() : param->enumName;
    }

    /// Empty if its type is no enum.
    std::string enumOf(const ForeignCode& code) const {
        switch (code.kind) {
        case CodeShape::Literal:
            return code.name;
        case CodeShape::EventField:
            return enumOfParam(code.name);
        case CodeShape::Index:
            return enumOf(code.children[0]);
        case CodeShape::Conditional:
            return enumOf(code.children[1]);
        case CodeShape::Name:
        case CodeShape::Call:
            for (const DeclarationKind kind :
                 {DeclarationKind::Variable, DeclarationKind::Constant, DeclarationKind::Host}) {
                if (const Declaration* declared = m_own.find(kind, code.name)) {
                    return declared->enumName;
                }
            }
            return {};
        default:
            return {};
        }
    }

    bool isValueOf(const ForeignCode& code, const std::string& enumName) const {
        if (code.kind == CodeShape::Conditional) {
            return isValueOf(code.children[1], enumName) && isValueOf(code.children[2], enumName);
        }
        const Declaration* enumeration = m_own.find(DeclarationKind::Enum, enumName);
        return enumOf(code) == enumName ||
               (enumeration && code.kind == CodeShape::Literal && code.literal.type() == Type::String &&
                std::ranges::count(enumeration->params, code.literal.text(), &Declaration::name) > 0);
    }

    /// With no `enumName`, the place wants no enum.
    void fit(ForeignCode& code, const std::string& enumName) const {
        if (enumOf(code) == enumName) {
            return;
        }
        if (enumName.empty()) {
            code = ForeignCode::holding(CodeShape::BuiltIn, "enumName", std::move(code));
        } else if (!isValueOf(code, enumName)) {
            code = ForeignCode::unreadable(code.written, code.offset);
        } else if (code.kind == CodeShape::Literal) {
            code.name = enumName;
        } else {
            fit(code.children[1], enumName);
            fit(code.children[2], enumName);
        }
    }

    void fitToEachOther(ForeignCode& first, ForeignCode& second) const {
        std::string shared = enumOf(enumOf(first).empty() ? second : first);
        shared = isValueOf(first, shared) && isValueOf(second, shared) ? shared : std::string();
        fit(first, shared);
        fit(second, shared);
    }

    const OwnDeclarations& m_own;
    std::unordered_map<std::string, std::string> m_paramEnums;
};

} // namespace

void restoreEnums(ForeignMachine& machine, const OwnDeclarations& own) {
    if (!own.chart().declared(DeclarationKind::Enum).empty()) {
        const EnumRestorer restorer(own);
        machine.forEachCode([&](ForeignCode& code) { restorer.restore(code); });
    }
}

} // namespace statewick::importing
