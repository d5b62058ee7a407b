#include "core/import/model/own_declarations.h"

#include "core/base/text.h"
#include "core/chart/chart_reader.h"
#include "core/chart/edits/param_edits.h"
#include "core/expr/expression_typer.h"
#include "core/expr/mentions.h"
#include "core/expr/parser.h"
#include "core/runtime/definition/definition.h"

#include <algorithm>

namespace statewick::importing {

Result<OwnDeclarations> OwnDeclarations::read(const Json& keys) {
    Json file = Json::Object{{"statewick", chartFormatVersion}, {"states", Json::Array()}};
    for (const Json::Member& member : keys.members()) {
        const bool isSetting = member.key == "name" || member.key == "pacing" || member.key == "tickEvery" ||
                               member.key == "openEvents" || member.key == "variants";
        if (isSetting || fromWord<DeclarationKind>(member.key)) {
            file.add(member.key, member.value);
        }
    }
    Result<ChartFile> read = readChart(toText(file));
    if (!read) {
        return read.error();
    }
    OwnDeclarations own;
    own.m_chart = std::move(read->chart);
    for (const DeclarationKind kind : declarationKinds) {
        const std::vector<Declaration>& declared = own.m_chart.declared(kind);
        for (std::size_t place = 0; place < declared.size(); ++place) {
            own.m_places.try_emplace({kind, declared[place].name}, place);
        }
    }
    for (const Declaration& event : own.m_chart.declared(DeclarationKind::Event)) {
        for (const Declaration& param : event.params) {
            own.m_paramTypes.try_emplace(param.name, param.type.value_or(Type::Int));
        }
    }
    return own;
}

const Declaration* OwnDeclarations::find(DeclarationKind kind, const std::string& name) const {
    const auto found = m_places.find({kind, name});
    return found == m_places.end() ? nullptr : &m_chart.declared(kind)[found->second];
}

bool OwnDeclarations::declares(const std::string& name) const {
    return std::ranges::any_of(declarationKinds, [&](DeclarationKind kind) {
        return kind != DeclarationKind::Event && find(kind, name) != nullptr;
    });
}

bool OwnDeclarations::hasEventFor(const std::string& pattern) const {
    if (m_chart.openEvents || isBuiltInEvent(pattern) || coversEvent(pattern, doneEventPrefix) ||
        find(DeclarationKind::Event, pattern)) {
        return true;
    }
    const auto longer = m_places.lower_bound({DeclarationKind::Event, pattern + '.'});
    return longer != m_places.end() && longer->first.first == DeclarationKind::Event &&
           coversEvent(pattern, longer->first.second);
}

ForeignCode OwnDeclarations::code(std::string_view text, CodeKind kind, std::size_t offset) const {
    const auto isKnown = [this](const Mention& mention) {
        switch (mention.kind) {
        case Mention::Kind::Declaration:
            return declares(mention.name) || isBuiltInFunction(mention.name) || mention.name == "log";
        case Mention::Kind::Event:
            return mention.isText || find(DeclarationKind::Event, mention.name);
        case Mention::Kind::Param:
            return m_paramTypes.contains(mention.name) || isBuiltInParam(mention.name);
        case Mention::Kind::State:
        case Mention::Kind::EnumValue:
            break;
        }
        return true;
    };
    const std::string written(trimmed(text));
    if (written.empty() || !parseCode(written, kind) ||
        !std::ranges::all_of(findMentions(written, kind), isKnown)) {
        return {};
    }
    return ForeignCode{CodeShape::Verbatim, written}.readFrom(written, offset);
}

ForeignCode OwnDeclarations::task(std::string_view text, std::size_t offset) const {
    const Declaration* function =
        find(DeclarationKind::Host, std::string(trimmed(text.substr(0, text.find('(')))));
    return function && function->isTask ? code(text, CodeKind::Expression, offset) : ForeignCode();
}

} // namespace statewick::importing
