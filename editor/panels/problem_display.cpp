#include "editor/panels/problem_display.h"

#include "core/chart/declaration_edits.h"
#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

namespace statewick {

QColor severityColour(Severity severity) {
    if (severity == Severity::Hint) {
        return theme().hint;
    }
    return severity == Severity::Error ? theme().error : theme().warning;
}

QIcon severityIcon(Severity severity) {
    return icon(toQString(wordFor(severity)), severityColour(severity));
}

Badges badgesFor(const std::vector<Problem>& problems) {
    constexpr Badge::Level levels[] = {Badge::Level::Error, Badge::Level::Warning, Badge::Level::Hint};
    constexpr qsizetype longestText = 1000;
    Badges badges;
    for (const Problem& problem : problems) {
        if (problem.anchor.id.empty()) {
            continue;
        }
        Badge& badge = badges[problem.anchor.id];
        badge.level = std::max(badge.level, levels[static_cast<int>(problem.severity())]);
        if (badge.text.size() < longestText) {
            badge.text += badge.text.isEmpty() ? "" : "\n";
            badge.text +=
                toQString(problem.isInOwnFile ? problem.message : problem.where + ": " + problem.message);
        }
    }
    return badges;
}

QString declareText(const MissingDeclaration& missing) {
    return QObject::tr("Declare %1").arg(toQString(nounFor(missing.kind)));
}

void declareMissing(Document& document, const MissingDeclaration& missing) {
    // A second click can come before the next check has taken the button away.
    if (declaresName(document.chart(), missing.kind, missing.declaration.name)) {
        return;
    }
    Declaration declaration = missing.declaration;
    if (missing.kind == DeclarationKind::Variable) {
        declaration.id = randomId();
    }
    document.apply(declareText(missing),
                   addDeclaration(document.chart(), missing.kind, std::move(declaration)));
}

} // namespace statewick
