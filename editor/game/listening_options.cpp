#include "editor/game/listening_options.h"

#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/stored_preferences.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace statewick {
namespace {

class ListeningDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ListeningDialog)

public:
    explicit ListeningDialog(QWidget& window) : QDialog(&window) {
        const GameHub::Options options = storedListeningOptions();
        setWindowTitle(tr("Where to Listen"));
        m_port->setAccessibleName(tr("Port"));
        m_port->setRange(1, std::numeric_limits<std::uint16_t>::max());
        m_port->setValue(options.port);
        m_network->setAccessibleName(m_network->text());
        m_network->setChecked(options.isOpenToNetwork);
        m_token->setAccessibleName(tr("Token"));
        m_token->setText(storedPreferences().value("game/token", toQString(makeToken())).toString());
        m_token->setReadOnly(true);
        m_token->setEnabled(options.isOpenToNetwork);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        QPushButton* renew = buttons->addButton(tr("New Token"), QDialogButtonBox::ResetRole);
        renew->setEnabled(options.isOpenToNetwork);
        auto* form = new QFormLayout(this);
        form->addRow(tr("Port"), m_port);
        form->addRow(m_network);
        form->addRow(tr("Token"), m_token);
        form->addRow(plainLabel(
            tr("A game on a phone or a console needs this computer's address, and the token. Games on this "
               "one then need the token too. Nothing is encrypted, so use a network that you trust."),
            "muted"));
        form->addRow(buttons);
        resize(380, heightForWidth(380));
        connect(m_network, &QCheckBox::toggled, m_token, &QWidget::setEnabled);
        connect(m_network, &QCheckBox::toggled, renew, &QWidget::setEnabled);
        connect(renew, &QPushButton::clicked, this, [this] { m_token->setText(toQString(makeToken())); });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    void store() const {
        QSettings stored = storedPreferences();
        stored.setValue("game/port", m_port->value());
        stored.setValue("game/isOpenToNetwork", m_network->isChecked());
        stored.setValue("game/token", m_token->text());
    }

private:
    QSpinBox* m_port = new QSpinBox;
    QCheckBox* m_network = new QCheckBox(tr("Listen to other computers too"));
    QLineEdit* m_token = new QLineEdit;
};

} // namespace

GameHub::Options storedListeningOptions() {
    const QSettings stored = storedPreferences();
    const bool isOpen = stored.value("game/isOpenToNetwork").toBool();
    return {static_cast<std::uint16_t>(stored.value("game/port", link_protocol::usualPort).toInt()), isOpen,
            isOpen ? stored.value("game/token").toString().toStdString() : std::string()};
}

bool askWhereToListen(QWidget& window) {
    ListeningDialog dialog(window);
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    dialog.store();
    return true;
}

} // namespace statewick
