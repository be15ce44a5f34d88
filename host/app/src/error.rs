//! What a route says when it fails, and with which status.

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use foible::bot::{BotError, PlayError, Problem};
use foible::library::bots::SaveError;
use foible::library::store::StoreError;
use serde::de::DeserializeOwned;

pub(crate) type Reply<T> = Result<Json<T>, Refusal>;

#[derive(Debug, serde::Serialize, schemars::JsonSchema)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    #[serde(rename = "error")]
    message: String,
    /// Each names the setting or the field at fault in its `path`.
    problems: Vec<Problem>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self {
            status,
            message: message.to_string(),
            problems: Vec::new(),
        }
    }

    pub(crate) fn refused(message: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    /// Blames one field of the request.
    pub(crate) fn field(path: &str, message: impl ToString) -> Self {
        let (message, path) = (message.to_string(), path.to_owned());
        let problem = Problem {
            file: String::new(),
            line: None,
            column: None,
            path,
            message: message.clone(),
        };
        Self {
            problems: vec![problem],
            ..Self::refused(message)
        }
    }

    /// An engine or a network is missing or broken.
    pub(crate) fn unavailable(message: impl ToString) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

impl From<BotError> for Refusal {
    fn from(error: BotError) -> Self {
        Self {
            problems: error.problems.clone(),
            ..Self::refused(error)
        }
    }
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Unregistered(_) => Self::field("source", error),
            _ => Self::unavailable(error),
        }
    }
}

impl From<SaveError> for Refusal {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::Exists => Self::new(StatusCode::CONFLICT, error),
            SaveError::Changed => Self::new(StatusCode::PRECONDITION_FAILED, error),
            SaveError::Unknown => Self::new(StatusCode::NOT_FOUND, error),
            SaveError::BadName | SaveError::BuiltIn => Self::field("name", error),
            SaveError::Bot(error) => error.into(),
            SaveError::Store(error) => error.into(),
        }
    }
}

impl From<foible::Error> for Refusal {
    fn from(error: foible::Error) -> Self {
        match error {
            foible::Error::Bot(error) => error.into(),
            other => Self::refused(other),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }
}

fn rejected(status: StatusCode, text: String) -> Refusal {
    Refusal::new(
        status,
        if status == StatusCode::PAYLOAD_TOO_LARGE {
            "that is too large to send; the limit is 4 MiB, or 64 MiB for a pack or a file of games"
                .to_owned()
        } else {
            text
        },
    )
}

impl From<BytesRejection> for Refusal {
    fn from(rejection: BytesRejection) -> Self {
        rejected(rejection.status(), rejection.body_text())
    }
}

/// A JSON body, whose refusal is JSON too.
pub(crate) struct JsonBody<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let json: Result<Json<T>, JsonRejection> = Json::from_request(request, state).await;
        json.map(|Json(value)| Self(value))
            .map_err(|rejection| rejected(rejection.status(), rejection.body_text()))
    }
}

/// For work that reads files or compiles plugins.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    foible::platform::tasks::spawn_blocking(work)
        .await
        .map_err(|panic| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, panic))?
}
