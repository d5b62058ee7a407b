#pragma once

#include "core/tuning/sheet_exchange.h"
#include "editor/document/live_check.h"
#include "editor/tuning/floating_field.h"
#include "editor/tuning/tuning_commands.h"
#include "editor/tuning/tuning_model.h"

#include <QTableView>

namespace statewick {

/// The tuning table. While it is hidden it does no work, and it catches up when it is shown.
class TuningView : public QTableView {
    Q_OBJECT

public:
    TuningView(ChartDocument& document, const LiveCheck& check);
    ~TuningView() override;

    /// As high as all its rows.
    QSize sizeHint() const override;

    bool canRun(TuningCommand command) const;
    /// Does nothing if it cannot be run.
    void run(TuningCommand command);
    void setFilter(const QStringList& words);
    void finishTyping() { m_field.finish(); }
    /// Selects a variant's value that the place names, or else a cell in its column. False if the filter
    /// hides the value.
    bool reveal(const Place& place);

signals:
    /// What canRun() says may have changed.
    void commandsChanged();
    /// What there is to say of the last thing that the user did. Empty if nothing.
    void told(const QString& message, bool isRefusal = false);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void updateGeometries() override;
    void scrollContentsBy(int across, int down) override;

private:
    const TuningTable& table() const { return m_model.table(); }
    void setUpHeaders();
    void follow();
    void followCheck();
    void fitRowTitles();
    void goToColumn(int column);
    TuningBlock selectedBlock() const;
    /// The chart's own declaration in the current row.
    std::optional<Element> currentDeclaration() const;
    void showMenu(const QPoint& globalPosition);

    // These are in tuning_editing.cpp.
    void editCell(const QString& typed = {});
    void renameVariant(int column);
    void addVariant();
    void removeVariants();
    void clearCells();
    void copyCells(bool isWholeTable);
    void paste();
    /// Makes one undo step, or says why not.
    bool apply(const QString& label, const Result<Chart>& next);

    ChartDocument& m_document;
    TuningModel m_model;
    FloatingField m_field{*this};
    /// The other files that the table was made with.
    std::vector<ChartFile> m_lenders;
    /// The current column, which there is even if there are no rows.
    int m_column = 0;
    /// Whether the field was last opened on a title.
    bool m_isRenaming = false;
};

} // namespace statewick
