#include "editor/verifier/finding_fixes.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/edits/tuning_edits.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>
#include <QObject>

#include <algorithm>

namespace statewick {
namespace {

const StateOrigin& stateToRest(const FindingFix& fix, const Compilation& compilation) {
    return compilation.states[compilation.definition.tree.atPath(fix.subject)];
}

/// As an index into the compilation's files, where the chart itself is 0.
int fileOfFixSubject(const FindingFix& fix, const Compilation& compilation) {
    const Definition& definition = compilation.definition;
    const auto fileOf = [&](DeclarationKind kind, const auto& declared) {
        const auto found =
            std::ranges::find(declared, fix.subject, [](const auto& each) { return each.name; });
        return compilation.declarations[static_cast<std::size_t>(kind)][found - declared.begin()].file;
    };
    if (fix.kind == FindingFix::Kind::Rests) {
        return stateToRest(fix, compilation).file;
    }
    if (fix.kind == FindingFix::Kind::Changes) {
        return fileOf(DeclarationKind::Host, definition.host);
    }
    // A variable that two files share cannot become a constant in just one.
    for (int file = 1; file < std::ssize(compilation.files); ++file) {
        const auto isShared = [&](const Declaration& each) {
            return each.name == fix.subject && !each.isLocal;
        };
        if (std::ranges::any_of(compilation.files[file].chart.declared(DeclarationKind::Variable),
                                isShared)) {
            return file;
        }
    }
    return fileOf(DeclarationKind::Variable, definition.variables);
}

/// It goes by id and by name, since the chart may have been edited since the search.
QuickFix::Edit editOfFindingFix(const FindingFix& fix, const Compilation& compilation) {
    if (fix.kind == FindingFix::Kind::Rests) {
        return [id = stateToRest(fix, compilation).element.id](const ChartIndex& now) {
            return withStateResting(now, id);
        };
    }
    if (fix.kind == FindingFix::Kind::Changes) {
        return
            [fix](const ChartIndex& now) { return withChangeDeclared(now.chart(), fix.subject, fix.query); };
    }
    return [name = fix.subject](const ChartIndex& now) {
        const std::vector<Declaration>& variables = now.chart().declared(DeclarationKind::Variable);
        const auto found = std::ranges::find(variables, name, &Declaration::name);
        return withVariableMadeConstant(now.chart(), static_cast<int>(found - variables.begin()));
    };
}

QuickFix refusedAsElsewhere(const FindingFix& fix, const ChartFile& file) {
    const QString name = QFileInfo(toQString(file.path)).fileName();
    const Error refusal{QObject::tr("%1 is declared in %2. Open that file, and change it there.")
                            .arg(toQString(fix.subject), name)
                            .toStdString()};
    return {fix.title, [refusal](const ChartIndex&) -> Result<Chart> { return refusal; },
            QObject::tr("in %1").arg(name).toStdString()};
}

} // namespace

std::vector<QuickFix> quickFixesOfFinding(const Finding& finding, const Compilation& compilation) {
    std::vector<QuickFix> fixes;
    std::vector<QuickFix> elsewhere;
    for (const FindingFix& fix : finding.fixes) {
        if (const int file = fileOfFixSubject(fix, compilation); file == 0) {
            fixes.push_back({fix.title, editOfFindingFix(fix, compilation)});
        } else {
            elsewhere.push_back(refusedAsElsewhere(fix, compilation.files[file]));
        }
    }
    fixes.insert(fixes.end(), elsewhere.begin(), elsewhere.end());
    return fixes;
}

} // namespace statewick
