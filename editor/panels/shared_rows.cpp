#include "editor/panels/shared_rows.h"

#include "editor/display/element_display.h"
#include "editor/panels/outline_rows.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>

#include <algorithm>

namespace statewick {
namespace {

constexpr int sharedFileRole = Qt::UserRole;

bool declareTheSame(const ChartFile& one, const ChartFile& other) {
    return one.path == other.path && std::ranges::all_of(declarationKinds, [&](DeclarationKind kind) {
               return std::ranges::equal(one.chart.declared(kind), other.chart.declared(kind));
           });
}

} // namespace

void SharedRows::follow(QTreeWidgetItem& next, OtherCharts files) {
    if (std::ranges::equal(m_listed, files, declareTheSame)) {
        return;
    }
    m_listed.assign(files.begin(), files.end());
    qDeleteAll(std::exchange(m_sections, {}));
    QTreeWidget& outline = *next.treeWidget();
    for (const ChartFile& file : files) {
        QTreeWidgetItem* section = newSection(file, next.font(NameColumn));
        if (section->childCount() == 0) {
            delete section;
            continue;
        }
        outline.insertTopLevelItem(outline.indexOfTopLevelItem(&next), section);
        section->setExpanded(true);
        section->setFirstColumnSpanned(true);
        for (int row = 0; row < section->childCount(); ++row) {
            section->child(row)->setFirstColumnSpanned(true);
        }
        m_sections.push_back(section);
    }
}

QTreeWidgetItem* SharedRows::newSection(const ChartFile& file, const QFont& heading) {
    const QString name = QFileInfo(toQString(file.path)).fileName();
    const auto newRow = [&](const QString& text) {
        auto* row = new QTreeWidgetItem({text});
        row->setFlags(Qt::ItemIsEnabled);
        row->setData(NameColumn, sharedFileRole, toQString(file.path));
        row->setToolTip(NameColumn, plainToolTip(tr("%1\nDouble-click to open %2.").arg(text, name)));
        return row;
    };
    QTreeWidgetItem* section = newRow(tr("From %1").arg(name));
    section->setFont(NameColumn, heading);
    using enum DeclarationKind;
    for (const DeclarationKind kind : {Event, Variable, Constant, Guard, Action, Host, Enum}) {
        const QIcon mark = icon(wordsFor(kind).iconName, theme().mutedText);
        for (const Declaration& declaration : file.chart.declared(kind)) {
            QTreeWidgetItem* row = newRow(declarationSummary(kind, declaration));
            row->setIcon(NameColumn, mark);
            section->addChild(row);
        }
    }
    return section;
}

QString SharedRows::fileOf(const QTreeWidgetItem& row) {
    return row.data(NameColumn, sharedFileRole).toString();
}

} // namespace statewick
