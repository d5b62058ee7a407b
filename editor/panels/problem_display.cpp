#include "editor/panels/problem_display.h"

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

} // namespace statewick
