#include "editor/panels/losses_panel.h"

#include "editor/widgets/qt_strings.h"

#include <QTreeWidget>

namespace statewick {

LossesPanel::LossesPanel(const std::vector<ImportLoss>& losses) : m_count(losses.size()) {
    std::vector<Problem> rows;
    for (const ImportLoss& loss : losses) {
        Problem& row = rows.emplace_back();
        // Any warning's code gives the row a warning's mark.
        row.code = ProblemCode::UnknownKey;
        row.where = tr("Line %1").arg(loss.position.line).toStdString();
        row.message = loss.message;
        row.anchor = loss.element;
        row.place = {loss.element, "note"};
    }
    list().setAccessibleName(tr("Import losses"));
    showProblems(rows);
    for (int row = 0; row < list().topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = list().topLevelItem(row);
        item->setToolTip(MessageColumn, plainToolTip(item->text(MessageColumn)));
    }
}

} // namespace statewick
