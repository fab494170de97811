use minoduel_session::name_code::NameCode;
use serde_json::json;

use super::*;

const OLD_ID: u64 = 255;
const OLD_TOKEN: Token = Token([1; 16]);
const OLD_DEVICE: Token = Token([2; 16]);

struct Device {
    folders: Folders,
    _home: tempfile::TempDir,
}

fn query(key: u8, id: Option<u64>, owner: &str) -> SecretsQuery {
    SecretsQuery {
        key: ServerKey([key; 32]),
        id: id.map(ServerId),
        owner: Some(Name::lossy(owner)),
    }
}

impl Device {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { folders: Folders::at(home.path().to_owned()), _home: home }
    }

    /// With the file as it was before servers had keys.
    fn upgraded() -> Self {
        let (device, id) = (Self::new(), "00000000000000ff");
        let old = json!({
            "version": 1,
            "servers": { id: { "ann": OLD_TOKEN } },
            "devices": { id: { "token": OLD_DEVICE } },
            "later": "kept",
        });
        std::fs::write(path(&device.folders), old.to_string()).unwrap();
        device
    }

    fn load(&self, query: &SecretsQuery) -> Secrets {
        load_secrets(&self.folders, &"den".parse().unwrap(), query)
    }

    /// Every key shows the same id.
    fn secrets(&self, key: u8, owner: &str) -> Secrets {
        self.load(&query(key, Some(OLD_ID), owner))
    }

    fn welcomed(&self, key: u8, name: &str, token: Token) -> Option<Name> {
        let accepted = Accepted {
            key: ServerKey([key; 32]),
            is_trusted: true,
            player: Some(NameCode { name: Name::lossy(name), token }),
            former_name: None,
            password: None,
            host_key: None,
        };
        save_secrets(&self.folders, &"den".parse().unwrap(), &accepted).unwrap()
    }

    fn own(&self, key: u8, name: &str) -> Token {
        let token = self.secrets(key, name).token;
        assert_eq!(self.welcomed(key, name, token), None);
        token
    }

    fn rename(&self, from: &str, to: &str, is_for_servers: bool) -> anyhow::Result<()> {
        let rename = Rename { from: Name::lossy(from), to: Name::lossy(to), is_for_servers };
        rename_player(&self.folders, &rename, || Ok(()))
    }

    /// The token for a name, and the name that the server has yet to be asked to change.
    fn player(&self, key: u8, owner: &str) -> (Token, Option<Name>) {
        let secrets = self.secrets(key, owner);
        (secrets.token, secrets.former_name)
    }
}

#[test]
fn each_name_has_one_token_for_each_key_and_the_device_has_another() {
    let device = Device::new();
    let [ann, bo, elsewhere] =
        [(1, "Ann"), (1, "bo"), (2, "Ann")].map(|(key, name)| device.secrets(key, name));
    assert_eq!(device.secrets(1, "ANN").token, ann.token);
    assert!(ann.token != bo.token && ann.token != elsewhere.token && ann.token != ann.device);
    assert!(ann.device == bo.device && ann.device != elsewhere.device);
}

#[test]
fn what_was_filed_under_an_id_goes_to_the_first_key_that_shows_it_and_to_no_other() {
    let device = Device::upgraded();
    assert_ne!(device.load(&query(3, Some(7), "ann")).token, OLD_TOKEN);
    // Whoever it is that connects first.
    assert_eq!(device.secrets(1, "bo").device, OLD_DEVICE);
    let copy = device.secrets(2, "ann");
    assert!(copy.token != OLD_TOKEN && copy.device != OLD_DEVICE);
    assert_eq!(device.player(1, "ANN"), (OLD_TOKEN, None));
    assert_eq!(file::load(&path(&device.folders)).unwrap()["later"], "kept");
}

#[test]
fn a_key_is_new_at_an_address_until_it_is_trusted_there() {
    let device = Device::new();
    assert!(!device.secrets(1, "ann").is_new_key);
    device.own(1, "ann");
    assert!(device.secrets(2, "ann").is_new_key && device.secrets(2, "ann").is_new_key);
    assert!(device.load(&query(2, None, "ann")).is_new_key);
    let other_address = "attic".parse().unwrap();
    assert!(!load_secrets(&device.folders, &other_address, &query(2, Some(1), "ann")).is_new_key);
    let visit = Accepted {
        key: ServerKey([2; 32]),
        is_trusted: false,
        player: None,
        former_name: None,
        password: None,
        host_key: None,
    };
    save_secrets(&device.folders, &"den".parse().unwrap(), &visit).unwrap();
    assert!(device.secrets(2, "ann").is_new_key && !device.secrets(1, "ann").is_new_key);
    device.own(2, "ann");
    assert!(!device.secrets(2, "ann").is_new_key && device.secrets(1, "ann").is_new_key);
}

#[test]
fn a_file_that_has_tokens_by_key_opens_whole() {
    let device = Device::new();
    std::fs::write(path(&device.folders), include_str!("../fixtures/tokens.json")).unwrap();
    let (secrets, ann) = (device.secrets(1, "anna"), Some(Name::lossy("ann")));
    assert_eq!((secrets.device, secrets.is_new_key), (OLD_DEVICE, false));
    assert_eq!((secrets.token, secrets.former_name), (OLD_TOKEN, ann.clone()));
    assert_eq!(device.welcomed(1, "bob", Token([3; 16])), Some(Name::lossy("bob")));
    let waiting = device.load(&query(2, Some(7), "anna"));
    assert_eq!(
        (waiting.token, waiting.former_name, waiting.is_new_key),
        (Token([4; 16]), ann, true)
    );
}

#[test]
fn nothing_is_filed_for_a_server_without_records() {
    let device = Device::new();
    assert_eq!(device.load(&query(1, None, "ann")).unsaved, None);
    assert!(!path(&device.folders).exists());
}

#[test]
fn a_rename_waits_for_each_server_and_frees_the_old_name() {
    let device = Device::upgraded();
    let other = device.load(&query(2, Some(7), "ann")).token;
    device.welcomed(2, "ann", other);
    device.rename("ann", "anna", true).unwrap();
    device.rename("anna", "Annika", true).unwrap();

    let ann = Some(Name::lossy("ann"));
    assert_eq!(device.player(1, "Annika"), (OLD_TOKEN, ann.clone()));
    assert_ne!(device.secrets(1, "ann").token, OLD_TOKEN);
    assert_eq!(device.welcomed(1, "ann", OLD_TOKEN), None);
    assert_eq!(device.player(1, "Annika"), (OLD_TOKEN, ann.clone()));
    assert_eq!(device.welcomed(1, "Annika", OLD_TOKEN), None);
    assert_eq!(device.player(1, "Annika"), (OLD_TOKEN, None));
    assert_ne!(device.secrets(1, "ann").token, OLD_TOKEN);
    assert_eq!(device.player(2, "Annika"), (other, ann));
}

#[test]
fn a_rename_that_is_taken_back_asks_for_nothing() {
    let device = Device::new();
    let token = device.own(1, "ann");
    device.rename("ann", "anna", true).unwrap();
    device.rename("anna", "ann", true).unwrap();
    assert_eq!(device.player(1, "ann"), (token, None));
    device.rename("ann", "Ann", true).unwrap();
    assert_eq!(device.player(1, "Ann"), (token, Some(Name::lossy("ann"))));
}

#[test]
fn a_rename_never_costs_another_player_their_name() {
    let device = Device::upgraded();
    let refusal = device.rename("cy", "Ann", true).unwrap_err().to_string();
    assert!(refusal.contains("another player on this device"), "{refusal}");

    let (cy, bo) = (device.own(1, "cy"), device.own(2, "bo"));
    assert!(device.rename("cy", "bo", true).is_err());
    assert_eq!([device.player(1, "cy"), device.player(2, "bo")], [(cy, None), (bo, None)]);

    // A guest owns nothing.
    device.secrets(1, "di");
    device.rename("cy", "di", true).unwrap();
    assert_eq!(device.secrets(1, "di").token, cy);
}

#[test]
fn a_rename_whose_name_cannot_be_saved_changes_nothing() {
    let device = Device::new();
    let token = device.own(1, "ann");
    let rename = Rename { from: Name::lossy("ann"), to: Name::lossy("bo"), is_for_servers: true };
    assert!(rename_player(&device.folders, &rename, || anyhow::bail!("full")).is_err());
    assert_eq!(device.player(1, "ann"), (token, None));
}

#[test]
fn a_rename_from_another_device_is_followed_and_reaches_no_other_server() {
    let device = Device::new();
    let (here, there) = (device.own(1, "ann"), device.own(2, "ann"));
    assert_eq!(device.welcomed(1, "zed", here), Some(Name::lossy("zed")));

    assert_eq!([device.player(1, "ann"), device.player(1, "zed")], [(here, None), (here, None)]);

    assert_eq!(device.welcomed(1, "zed", here), Some(Name::lossy("zed")));
    device.rename("ann", "zed", false).unwrap();
    assert_eq!(device.welcomed(1, "zed", here), None);
    assert_ne!(device.secrets(1, "ann").token, here);
    assert_eq!(device.player(2, "zed"), (there, None));
    assert_eq!(device.welcomed(2, "ann", there), None);
}

#[test]
fn a_code_replaces_a_lost_token_but_no_other_players() {
    let device = Device::new();
    let (recovered, other) = (Token([7; 16]), Token([8; 16]));
    device.own(1, "ann");
    device.welcomed(1, "ann", recovered);
    assert_eq!(device.player(1, "ann"), (recovered, None));

    device.welcomed(1, "zed", recovered);
    device.welcomed(1, "ann", other);
    assert_eq!(
        [device.secrets(1, "ann").token, device.secrets(1, "zed").token],
        [other, recovered]
    );
}

#[test]
fn a_damaged_file_is_left_alone_and_named() {
    let device = Device::new();
    let damaged = r#"{"version":1,"keys":7}"#;
    std::fs::write(path(&device.folders), damaged).unwrap();
    assert!(device.secrets(1, "ann").unsaved.unwrap().contains("tokens.json: it is damaged"));
    assert!(device.rename("ann", "bo", true).is_err());
    assert_eq!(std::fs::read_to_string(path(&device.folders)).unwrap(), damaged);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_file() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let (new, old) = (Device::new(), Device::upgraded());
    fs::set_permissions(path(&old.folders), fs::Permissions::from_mode(0o644)).unwrap();
    for device in [new, old] {
        device.own(1, "ann");
        let mode = fs::metadata(path(&device.folders)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn clients_that_start_together_agree_on_one_token() {
    let (device, start) = (Device::new(), std::sync::Barrier::new(8));
    let draw = || {
        start.wait();
        device.secrets(1, "ann").token
    };
    let tokens = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(draw)).map(|client| client.join().unwrap())
    });
    assert_eq!(tokens, [tokens[0]; 8]);
}
