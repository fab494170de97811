//! The server's password, and the limit on guessing it.

use super::*;

fn with(password: &str, hello: Hello) -> Hello {
    Hello { password: Some(Line::lossy(password)), ..hello }
}

#[tokio::test]
async fn everyone_but_the_host_needs_the_password_and_only_the_host_is_told_it() {
    let server = TestServer::new("--password sesame");
    let wrong_key = Hello { host_key: Some(token(5)), ..person("ann", 1) };
    for hello in [person("ann", 1), Hello::new(Who::Tv, token(1)), wrong_key.clone()] {
        assert_eq!(server.refusal(1, hello.clone()).await, Some(Refusal::ServerPassword));
        assert_eq!(
            server.refusal(1, with("guess", hello)).await,
            Some(Refusal::WrongServerPassword)
        );
    }
    let first = server.connect(with("sesame", person("ann", 2))).await;
    assert!(first.welcome.identity.owns_name, "nothing was stored for those who were turned away");
    let Welcome { is_host, password, shows_password, .. } =
        server.connect(with("sesame", wrong_key)).await.welcome;
    assert_eq!((is_host, password, shows_password), (false, None, false));
    let Welcome { is_host, password, .. } = server.host().await.welcome;
    assert_eq!((is_host, password.as_deref()), (true, Some("sesame")));
}

#[tokio::test]
async fn guesses_never_keep_out_a_device_that_has_given_the_password_even_after_a_restart() {
    let server = TestServer::new("--password sesame");
    server.connect(with("sesame", person("ann", 1))).await.hang_up();
    let server = server.restart();
    let mut wrong = 0;
    while server.refusal(1, with("guess", person("thief", 2))).await
        == Some(Refusal::WrongServerPassword)
    {
        wrong += 1;
    }
    assert_eq!(wrong, 30);
    for (host, hello, refusal) in [
        (1, with("sesame", person("ann", 1)), None),
        (1, with("sesame", on_device(1, person("her brother", 3))), None),
        (1, with("guess", person("ann", 1)), Some(Refusal::TooManyGuesses(10))),
        (1, with("sesame", person("thief", 2)), Some(Refusal::TooManyGuesses(10))),
        (2, with("sesame", person("elsewhere", 4)), None),
    ] {
        assert_eq!(server.refusal(host, hello).await, refusal);
    }
}
