#pragma once

#include "core/export/export_request.h"

#include <QDialog>
#include <QFileInfo>

#include <functional>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace statewick {

/// Asks what to export and where, and stays open if that fails.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    struct Failure {
        QString reason;
        /// Whether the export only failed because of existing files, which the user may agree to replace.
        bool wantsConsent = false;
    };
    using Export = std::function<std::optional<Failure>(const ExportTarget&, Consent)>;

    /// `chartPath` is empty if the chart has no file. `offered` is a path without an ending: typed paths
    /// count from its folder, and a file is offered its name.
    ExportDialog(QWidget& parent, const std::optional<ExportTarget>& remembered, std::string chartPath,
                 const QString& offered, Export perform);

    void accept() override;

private:
    struct Choice {
        ExportKind kind;
        QString name;
        QString description;
    };

    static std::vector<Choice> choices();
    void layOut();
    void recall(const ExportTarget& target);
    const Choice& chosen() const;
    /// The file ending of the chosen export. Empty if it writes a folder.
    QString ending() const;
    void followChoice();
    QString fullPath() const;
    void browse();
    void exportWith(Consent consent);
    void complain(const Failure& failure);

    const std::vector<Choice> m_choices = choices();
    std::string m_chartPath;
    QFileInfo m_offered;
    Export m_perform;
    /// The ending that the path field was last adjusted to.
    QString m_ending;
    QComboBox* m_kind;
    QLabel* m_description;
    QLabel* m_pathLabel;
    QLineEdit* m_path;
    QCheckBox* m_onSave;
    QLabel* m_complaint;
    QPushButton* m_replace;
};

} // namespace statewick
